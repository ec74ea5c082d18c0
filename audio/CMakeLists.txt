pkg_check_modules(chordcl_codecs REQUIRED IMPORTED_TARGET GLOBAL sndfile flac libmpg123)
# FFmpeg is loaded only when a file needs it, so only its headers are used here.
pkg_check_modules(chordcl_ffmpeg REQUIRED libavformat libavcodec libavutil)

find_library(LAME_LIBRARY mp3lame REQUIRED)
find_path(LAME_INCLUDE_DIR lame/lame.h REQUIRED)

chordcl_library(chordcl_audio)
target_include_directories(chordcl_audio SYSTEM PRIVATE ${chordcl_ffmpeg_INCLUDE_DIRS} ${LAME_INCLUDE_DIR})
target_link_libraries(chordcl_audio PUBLIC chordcl_system
                                    PRIVATE PkgConfig::chordcl_codecs ${LAME_LIBRARY} fmt::fmt)

add_subdirectory(microphone)
