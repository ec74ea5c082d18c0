# Settings that every target of the project shares.
function(chordcl_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow)
  # GCC 12 sees an overlap in every "text" + std::string.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
  # Inside a project that names no build type.
  target_compile_options(${target} PRIVATE $<$<CONFIG:>:-O3>)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/include)
  # The program is a client: it sees the public headers and its own.
  if(target MATCHES "^chordcl(_app|_live)?$")
    target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR}/app)
  else()
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  endif()
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_EXTENSIONS OFF
                                             UNITY_BUILD_BATCH_SIZE 0)
endfunction()

# A static library of the .cpp files in the current folder.
function(chordcl_library target)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_library(${target} STATIC ${sources})
  chordcl_configure(${target})
endfunction()

# Takes sources of the current folder out of `target`. Files of the same names in absent/ stand in.
function(chordcl_leave_out target)
  get_target_property(sources ${target} SOURCES)
  foreach(file ${ARGN})
    list(REMOVE_ITEM sources ${CMAKE_CURRENT_SOURCE_DIR}/${file})
    if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/absent/${file})
      list(APPEND sources ${CMAKE_CURRENT_SOURCE_DIR}/absent/${file})
    endif()
  endforeach()
  set_target_properties(${target} PROPERTIES SOURCES "${sources}")
endfunction()

# Compiles `file` into `target`, as `std::string_view chordcl::embedded::<name>()`, declared in
# "embedded/<name>.hpp".
function(chordcl_embed target name file)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/embedded)
  configure_file(${PROJECT_SOURCE_DIR}/cmake/embedded.hpp.in ${folder}/${name}.hpp @ONLY)
  configure_file(${PROJECT_SOURCE_DIR}/cmake/embedded.c.in ${folder}/${name}.c @ONLY)
  set_source_files_properties(${folder}/${name}.c PROPERTIES OBJECT_DEPENDS ${file}
                                                             SKIP_UNITY_BUILD_INCLUSION ON)
  target_sources(${target} PRIVATE ${folder}/${name}.c)
  target_include_directories(${target} SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()
