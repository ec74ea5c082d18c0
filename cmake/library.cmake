# The whole library, twice from the same objects: `chordcl_static` for our own clients, which then
# start quickly, and `chordcl::chordcl` for other programs.
foreach(part formats engine microphone song dsp audio opencl builtin music tensors system)
  if(TARGET chordcl_${part})
    list(APPEND chordcl_parts chordcl_${part})
  endif()
endforeach()

add_library(chordcl_static INTERFACE)
target_link_libraries(chordcl_static INTERFACE ${chordcl_parts})
if(EMSCRIPTEN)
  return()
endif()

add_library(chordcl_api SHARED)
add_library(chordcl::chordcl ALIAS chordcl_api)
foreach(part ${chordcl_parts})
  target_sources(chordcl_api PRIVATE $<TARGET_OBJECTS:${part}>)
endforeach()
target_link_libraries(chordcl_api PRIVATE ${chordcl_parts})
if(NOT APPLE AND NOT WIN32)
  target_link_options(chordcl_api PRIVATE LINKER:--no-undefined
                      LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map)
endif()
set_target_properties(chordcl_api PROPERTIES
  LINKER_LANGUAGE CXX
  OUTPUT_NAME chordcl
  EXPORT_NAME chordcl
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
  INTERFACE_COMPILE_FEATURES cxx_std_17
  INTERFACE_INCLUDE_DIRECTORIES $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
