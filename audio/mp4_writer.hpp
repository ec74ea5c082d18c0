#pragma once

#include <cstdint>
#include <string>

#include "audio/ffmpeg.hpp"

namespace chordcl::audio {

/// Puts one track's packets into an MP4 file in memory. Errors are `std::runtime_error`s.
class Mp4Writer {
 public:
  explicit Mp4Writer(const AVCodecParameters& sound);

  /// `start` and `length` are in samples. What lies before 0 primes the decoder, and is not played.
  void write(AVPacket& packet, std::int64_t start, int length);
  std::string finish();

 private:
  const Ffmpeg& av_ = Ffmpeg::get();
  Owned<AVFormatContext> file_;
};

}  // namespace chordcl::audio
