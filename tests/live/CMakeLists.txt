chordcl_test(test_live chordcl_live chordcl_microphone Threads::Threads)

# Loaded into the program by the tests of faults that a sound server cannot show.
add_library(faulty_portaudio MODULE faults/faulty_portaudio.cpp)
chordcl_configure(faulty_portaudio)
target_link_libraries(faulty_portaudio PRIVATE -Wl,--no-as-needed PkgConfig::portaudio ${CMAKE_DL_LIBS})
