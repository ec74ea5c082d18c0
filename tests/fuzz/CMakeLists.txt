chordcl_test(test_parsers chordcl_app chordcl_audio chordcl_opencl)

if(CHORDCL_SANITIZE MATCHES fuzzer)
  add_executable(fuzzer targets.cpp)
  chordcl_configure(fuzzer)
  target_link_libraries(fuzzer PRIVATE chordcl_app chordcl_audio chordcl_opencl -fsanitize=fuzzer)
endif()
