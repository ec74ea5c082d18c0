find_package(Catch2 REQUIRED)
include(Catch)

# Ubuntu 22.04's Catch2 comes without a ready main().
if(NOT TARGET Catch2::Catch2WithMain)
  file(CONFIGURE OUTPUT catch_main.cpp CONTENT "#define CATCH_CONFIG_MAIN\n#include <catch2/catch.hpp>")
  add_library(catch_main STATIC ${CMAKE_CURRENT_BINARY_DIR}/catch_main.cpp)
  add_library(Catch2::Catch2WithMain ALIAS catch_main)
endif()

# One test program of the .cpp files in the current folder, linked to the given libraries.
function(chordcl_test target)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${target} ${sources})
  chordcl_configure(${target})
  # Test code is slow to optimise and quick to run.
  target_compile_options(${target} PRIVATE -O0)
  target_compile_definitions(${target} PRIVATE CHORDCL_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                               CHORDCL_BUILD_DIR="${PROJECT_BINARY_DIR}")
  target_link_libraries(${target} PRIVATE Catch2::Catch2WithMain fmt::fmt ${ARGN})
  catch_discover_tests(${target} PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED:" TIMEOUT 300)
endfunction()

file(GLOB areas CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(area ${areas})
  cmake_path(GET area PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
