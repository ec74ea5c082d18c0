#pragma once

#include <memory>
#include <span>
#include <vector>

struct soxr;

namespace chordcl::audio {

/// Brings a mono stream to `kAnalysisRate`. Everything below 4.3 kHz is kept clean; nothing higher
/// is analysed. The output is aligned in time with the input.
class Resampler {
 public:
  explicit Resampler(double input_rate);

  /// Appends to `output` what `input` completes.
  void push(std::span<const float> input, std::vector<float>& output);

  /// Appends the rest. Nothing may be pushed afterwards.
  void finish(std::vector<float>& output);

 private:
  void process(const float* input, std::size_t count, std::vector<float>& output);

  double ratio_;
  std::unique_ptr<soxr, void (*)(soxr*)> filter_;
};

}  // namespace chordcl::audio
