#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

/// The resampler's two filters. Only the band below 4.3 kHz is analysed, so only that is kept flat
/// and free of aliases (by 60 dB, far below what the network hears), which makes them several
/// times as fast as a general resampler.
/// `push` returns the samples that its input completes, which last until the next call.
namespace chordcl::audio {

/// Halves the rate with a half-band filter, in which every other weight is 0.
class Halver {
 public:
  explicit Halver(double input_rate);
  std::span<const float> push(std::span<const float> input);

 private:
  /// Of the samples 1, 3, 5... before and after the centre.
  std::vector<float> weights_;
  /// Recent samples at even and at odd positions. The vectors only grow.
  std::vector<float> even_;
  std::vector<float> odd_;
  /// How many they hold together.
  std::size_t held_;
  std::vector<float> output_;
};

/// Goes from any rate below twice `kAnalysisRate` to that rate.
class Interpolator {
 public:
  explicit Interpolator(double input_rate);
  std::span<const float> push(std::span<const float> input);

  struct Design;

 private:
  std::shared_ptr<const Design> design_;
  std::vector<float> recent_;
  /// How far the next output lies past an input sample, in `Design::ticks_per_input`.
  std::int64_t ticks_ = 0;
  std::vector<float> output_;
};

}  // namespace chordcl::audio
