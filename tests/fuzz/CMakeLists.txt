chordcl_test(test_parsers chordcl_app chordcl_audio chordcl_opencl)

if(CHORDCL_SANITIZE MATCHES fuzzer)
  add_executable(fuzzer targets.cpp ../../app/lab_file.cpp ../../app/files.cpp)
  chordcl_configure(fuzzer)
  target_link_libraries(fuzzer PRIVATE chordcl_music chordcl_audio chordcl_opencl fmt::fmt
                                       -fsanitize=fuzzer)
endif()
