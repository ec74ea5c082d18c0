chordcl_library(chordcl_microphone)
target_link_libraries(chordcl_microphone PRIVATE chordcl_audio fmt::fmt Threads::Threads)
if(NOT CHORDCL_MICROPHONE)
  chordcl_leave_out(chordcl_microphone inputs.cpp microphone.cpp portaudio.cpp)
  return()
endif()

# PortAudio is loaded when it is needed, so only its header is used here.
pkg_check_modules(portaudio REQUIRED IMPORTED_TARGET GLOBAL portaudio-2.0)
target_include_directories(chordcl_microphone SYSTEM PRIVATE ${portaudio_INCLUDE_DIRS})
