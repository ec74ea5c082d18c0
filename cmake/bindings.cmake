# Which of the Vamp plugin and the Python module are built: by default, those that can be.

find_path(CHORDCL_vamp_HEADERS vamp/vamp.h PATHS /usr/local/include /usr/include
          NO_CMAKE_FIND_ROOT_PATH)
# A sanitizer's runtime would have to be in the host.
cmake_dependent_option(CHORDCL_VAMP "Build the Vamp plugin" ${PROJECT_IS_TOP_LEVEL}
  "CHORDCL_vamp_HEADERS;CHORDCL_CLANG;NOT EMSCRIPTEN;NOT CHORDCL_SANITIZE" OFF)

# pip brings its own Python. The tests and the benchmarks use that of .venv.
set(venv_python ${PROJECT_SOURCE_DIR}/.venv/bin/python)
if(CHORDCL_BUILD_TESTS AND NOT Python_EXECUTABLE AND EXISTS ${venv_python})
  set(Python_EXECUTABLE ${venv_python})
endif()
if(Python_EXECUTABLE AND PROJECT_IS_TOP_LEVEL)
  execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
                  OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
endif()
cmake_dependent_option(CHORDCL_PYTHON "Build the Python module" ON
                       "nanobind_ROOT;CHORDCL_DECODERS;NOT CHORDCL_SANITIZE" OFF)
