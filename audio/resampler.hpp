#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "audio/filters.hpp"

namespace chordcl::audio {

/// Brings a mono stream to `kAnalysisRate`: halves the rate as often as it can, which is cheap, and
/// interpolates what remains. The output is aligned in time with the input, and from 11 kHz up it
/// is at most 3 ms behind.
class Resampler {
 public:
  explicit Resampler(double input_rate);

  /// Appends to `output` what `input` completes.
  void push(std::span<const float> input, std::vector<float>& output);

  /// Appends the rest. Nothing may be pushed afterwards.
  void finish(std::vector<float>& output);

 private:
  double ratio_;
  std::vector<Halver> halvers_;
  std::optional<Interpolator> interpolator_;
  std::int64_t taken_ = 0;
  std::int64_t given_ = 0;
};

}  // namespace chordcl::audio
