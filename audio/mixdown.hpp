#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace chordcl::audio {

/// Averages interleaved channels. A channel that would cancel the others, as after a miswired
/// cable, is turned over first. Allocates only in the constructor.
class Mixdown {
 public:
  explicit Mixdown(int channels);

  /// Writes `interleaved.size() / channels` samples to `mono`. The samples must be finite.
  void mix(std::span<const float> interleaved, std::span<float> mono);
  void mix(std::span<const std::int16_t> interleaved, std::span<float> mono);

 private:
  struct Channel {
    float polarity = 1;
    /// Recent sums over this channel and the mix of the channels before it.
    double product = 0;
    double energy = 0;
  };

  template <typename Sample>
  void follow_polarity(std::span<const Sample> interleaved);
  template <typename Sample>
  void average(std::span<const Sample> interleaved, float scale, std::span<float> mono);

  std::vector<Channel> channels_;
};

}  // namespace chordcl::audio
