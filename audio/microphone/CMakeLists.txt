pkg_check_modules(portaudio REQUIRED IMPORTED_TARGET GLOBAL portaudio-2.0)

chordcl_library(chordcl_microphone)
# PortAudio is loaded when it is needed, so only its header is used here.
target_include_directories(chordcl_microphone SYSTEM PRIVATE ${portaudio_INCLUDE_DIRS})
target_link_libraries(chordcl_microphone PRIVATE chordcl_audio fmt::fmt Threads::Threads)
