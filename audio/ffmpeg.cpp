#include "audio/ffmpeg.hpp"

namespace chordcl::audio {

const Ffmpeg& Ffmpeg::get() {
  static const Ffmpeg functions;
  return functions;
}

// Only the version whose headers we were built with has the same structures.
Ffmpeg::Ffmpeg()
    : library_(
          "libavformat.so." AV_STRINGIFY(LIBAVFORMAT_VERSION_MAJOR),
          "this format needs FFmpeg: install libavformat" AV_STRINGIFY(LIBAVFORMAT_VERSION_MAJOR)) {
  av_log_set_level(AV_LOG_QUIET);
}

}  // namespace chordcl::audio
