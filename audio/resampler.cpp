#include "audio/resampler.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "audio/source.hpp"

namespace chordcl::audio {

Resampler::Resampler(double input_rate) : ratio_(kAnalysisRate / input_rate) {
  double rate = input_rate;
  while (rate >= 2 * kAnalysisRate) {
    halvers_.emplace_back(rate);
    rate /= 2;
  }
  if (rate != kAnalysisRate) interpolator_.emplace(rate);
}

void Resampler::push(std::span<const float> input, std::vector<float>& output) {
  taken_ += std::ssize(input);
  // So that all filters work within the processor's nearest cache.
  constexpr std::size_t kStep = 2048;
  for (std::size_t done = 0; done < input.size(); done += kStep) {
    std::span samples = input.subspan(done, std::min(kStep, input.size() - done));
    for (Halver& halver : halvers_) samples = halver.push(samples);
    if (interpolator_) samples = interpolator_->push(samples);
    given_ += std::ssize(samples);
    output.insert(output.end(), samples.begin(), samples.end());
  }
}

void Resampler::finish(std::vector<float>& output) {
  // Even the shortest sound keeps a sample.
  const std::int64_t due = std::max<std::int64_t>(std::llround(taken_ * ratio_), taken_ > 0);
  constexpr std::array<float, 64> kSilence{};
  while (given_ < due) push(kSilence, output);
  output.resize(output.size() - (given_ - due));
}

}  // namespace chordcl::audio
