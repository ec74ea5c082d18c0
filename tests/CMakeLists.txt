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
  set(properties SKIP_REGULAR_EXPRESSION "SKIPPED:" TIMEOUT 300)
  catch_discover_tests(${target} TEST_SPEC "~[opencl]~[.]" PROPERTIES ${properties})
  # These run on the built-in device, and again on a driver's.
  if(target MATCHES "^test_(dsp|engine)$")
    catch_discover_tests(${target} TEST_SPEC "~[once]~[.]" TEST_SUFFIX " (OpenCL)"
                         PROPERTIES ${properties} ENVIRONMENT CHORDCL_TEST_OPENCL=1)
  endif()
endfunction()

file(GLOB areas CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(area ${areas})
  cmake_path(GET area PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()

# Each Python file is one test. They drive the program and read its output with other people's
# libraries, which scripts/test installs from requirements.txt.
set(CHORDCL_TEST_PYTHON ${PROJECT_SOURCE_DIR}/.venv/bin/python CACHE FILEPATH "Python with pytest")
if(NOT EXISTS ${CHORDCL_TEST_PYTHON})
  message(STATUS "The tests in Python are off: no ${CHORDCL_TEST_PYTHON}")
endif()
file(GLOB scripts RELATIVE ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS */test_*.py
     ${PROJECT_SOURCE_DIR}/training/tests/test_*.py)
foreach(script ${scripts})
  add_test(NAME ${script} COMMAND ${CHORDCL_TEST_PYTHON} -m pytest --quiet ${script}
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${script} PROPERTIES TIMEOUT 600
    ENVIRONMENT CHORDCL_BUILD_DIR=${PROJECT_BINARY_DIR}
    # pytest's last line, when nothing passed or failed.
    SKIP_REGULAR_EXPRESSION "\n[0-9]+ skipped in ")
  if(NOT EXISTS ${CHORDCL_TEST_PYTHON})
    set_tests_properties(${script} PROPERTIES DISABLED ON)
  endif()
endforeach()

# What the libraries behind ALSA's plug-ins hold would look like a leak once they are unloaded.
if(CHORDCL_SANITIZE MATCHES address)
  file(CONFIGURE OUTPUT keep_loaded.c CONTENT "int dlclose(void* library) { return !library; }\n")
  target_sources(chordcl PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/keep_loaded.c)
endif()
