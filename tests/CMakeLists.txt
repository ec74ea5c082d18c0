find_package(Catch2 REQUIRED)
include(Catch)

# One test program of the .cpp files in the current folder, linked to the given libraries.
function(chordcl_test target)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${target} ${sources})
  chordcl_configure(${target})
  # Test code is slow to optimise and quick to run.
  target_compile_options(${target} PRIVATE -O0)
  target_compile_definitions(${target} PRIVATE CHORDCL_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(${target} PRIVATE Catch2::Catch2WithMain fmt::fmt ${ARGN})
  catch_discover_tests(${target} PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED:" TIMEOUT 300)
endfunction()

file(GLOB areas CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(area ${areas})
  cmake_path(GET area PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
