chordcl_test(test_parsers chordcl_static)

if(CHORDCL_SANITIZE MATCHES fuzzer)
  add_executable(fuzzer targets.cpp song_targets.cpp)
  chordcl_configure(fuzzer)
  target_link_libraries(fuzzer PRIVATE chordcl_static fmt::fmt -fsanitize=fuzzer)
endif()
