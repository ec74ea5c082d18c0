#include "audio/ffmpeg.hpp"

#include "system/loaded_library.hpp"

namespace chordcl::audio {

const Ffmpeg& Ffmpeg::get() {
  static const Ffmpeg functions(
      system::is_loaded("libavutil.so." AV_STRINGIFY(LIBAVUTIL_VERSION_MAJOR)));
  return functions;
}

// Only the version whose headers we were built with has the same structures.
Ffmpeg::Ffmpeg(bool is_shared_with_host)
    : library_(
          "libavformat.so." AV_STRINGIFY(LIBAVFORMAT_VERSION_MAJOR),
          "this format needs FFmpeg: install libavformat" AV_STRINGIFY(LIBAVFORMAT_VERSION_MAJOR)) {
  // The log is the whole process's, so a host that uses FFmpeg itself decides on it.
  if (!is_shared_with_host) av_log_set_level(AV_LOG_QUIET);
}

}  // namespace chordcl::audio
