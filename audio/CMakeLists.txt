# From samples of any rate and channels to those that are analysed, in standard C++.
add_library(chordcl_audio STATIC converter.cpp filters.cpp mixdown.cpp offset.cpp resampler.cpp)
chordcl_configure(chordcl_audio)
target_link_libraries(chordcl_audio PRIVATE fmt::fmt)
if(NOT CHORDCL_DECODERS)
  return()
endif()

pkg_check_modules(chordcl_codecs REQUIRED IMPORTED_TARGET GLOBAL sndfile flac libmpg123)
# FFmpeg is loaded only when a file needs it, so only its headers are used here.
pkg_check_modules(chordcl_ffmpeg REQUIRED libavformat libavcodec libavutil)

find_library(LAME_LIBRARY mp3lame REQUIRED)
find_path(LAME_INCLUDE_DIR lame/lame.h REQUIRED)

file(GLOB sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *.cpp)
set_target_properties(chordcl_audio PROPERTIES SOURCES "${sources}")
target_include_directories(chordcl_audio SYSTEM PRIVATE ${chordcl_ffmpeg_INCLUDE_DIRS} ${LAME_INCLUDE_DIR})
target_link_libraries(chordcl_audio PUBLIC chordcl_system
                                    PRIVATE PkgConfig::chordcl_codecs ${LAME_LIBRARY} Threads::Threads)

add_subdirectory(microphone)
