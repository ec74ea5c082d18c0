chordcl_library(chordcl_microphone)
target_link_libraries(chordcl_microphone PRIVATE chordcl_audio fmt::fmt Threads::Threads)
if(NOT CHORDCL_MICROPHONE)
  chordcl_leave_out(chordcl_microphone inputs.cpp microphone.cpp portaudio.cpp server_input.cpp)
  return()
endif()

# Both are loaded when they are needed, so only their headers are used here.
pkg_check_modules(portaudio REQUIRED IMPORTED_TARGET GLOBAL portaudio-2.0)
pkg_check_modules(chordcl_pulse REQUIRED libpulse)
target_include_directories(chordcl_microphone SYSTEM PRIVATE ${portaudio_INCLUDE_DIRS}
                                                             ${chordcl_pulse_INCLUDE_DIRS})
