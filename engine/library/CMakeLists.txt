# Shared, with everything else hidden inside, so that its users need none of our dependencies' headers.
add_library(chordcl_api SHARED chordcl.cpp)
add_library(chordcl::chordcl ALIAS chordcl_api)
chordcl_configure(chordcl_api)
target_link_libraries(chordcl_api PRIVATE chordcl_engine)
target_link_options(chordcl_api PRIVATE LINKER:--exclude-libs,ALL LINKER:--no-undefined)
target_include_directories(chordcl_api PRIVATE include)
set_target_properties(chordcl_api PROPERTIES
  OUTPUT_NAME chordcl
  EXPORT_NAME chordcl
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
  INTERFACE_COMPILE_FEATURES cxx_std_17
  INTERFACE_INCLUDE_DIRECTORIES $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
