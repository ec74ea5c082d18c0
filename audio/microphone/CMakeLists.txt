pkg_check_modules(portaudio REQUIRED IMPORTED_TARGET portaudio-2.0)

chordcl_library(chordcl_microphone)
target_link_libraries(chordcl_microphone PRIVATE PkgConfig::portaudio fmt::fmt Threads::Threads)
