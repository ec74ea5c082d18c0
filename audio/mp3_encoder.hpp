#pragma once

#include <cstdint>
#include <deque>
#include <future>
#include <span>
#include <string>
#include <vector>

namespace chordcl::audio {

struct Mp3Quality {
  int kilobits;
  int rate;
  bool is_stereo;
};

/// Encodes pieces of a few seconds on all cores, and joins them without a seam. The bit rate is
/// constant, so that browsers seek exactly, and the encoder's delay is taken out.
class Mp3Encoder {
 public:
  explicit Mp3Encoder(Mp3Quality quality) : quality_(quality) {}

  /// Takes finite, interleaved pairs.
  void push(std::span<const float> stereo, double rate);
  std::string finish();

 private:
  [[nodiscard]] double held_until() const;
  [[nodiscard]] double input_time(std::int64_t frame) const;
  void start_piece(std::int64_t frames);
  void start_last_pieces();
  void keep_at_most(std::size_t running);

  Mp3Quality quality_;
  double rate_ = 1;
  /// The input that further pieces need, and the time of its first pair.
  std::vector<float> held_;
  double held_since_ = 0;
  std::int64_t next_frame_ = 0;
  std::deque<std::future<std::string>> pieces_;
  std::string bytes_;
};

}  // namespace chordcl::audio
