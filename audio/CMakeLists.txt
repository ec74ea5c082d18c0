pkg_check_modules(chordcl_codecs REQUIRED IMPORTED_TARGET GLOBAL sndfile flac libmpg123)
# FFmpeg is loaded only when a file needs it, so only its headers are used here.
pkg_check_modules(chordcl_ffmpeg REQUIRED libavformat libavcodec libavutil)

chordcl_library(chordcl_audio)
target_include_directories(chordcl_audio SYSTEM PRIVATE ${chordcl_ffmpeg_INCLUDE_DIRS})
target_link_libraries(chordcl_audio PRIVATE PkgConfig::chordcl_codecs fmt::fmt ${CMAKE_DL_LIBS})

if(CHORDCL_BUILD_PROGRAM)
  add_subdirectory(microphone)
endif()
