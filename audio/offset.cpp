#include "audio/offset.hpp"

#include <algorithm>
#include <cmath>

namespace chordcl::audio {
namespace {

/// Bass notes put less than this into the mean. Below it, samples stay exactly as they are.
constexpr double kSmallestOffset = 5e-4;

/// With a smooth window, so that a part of a wave's period does not count.
double windowed_mean(std::span<const float> samples) {
  const double step = 1. / static_cast<double>(samples.size());
  double sum = 0;
  double weights = 0;
  double place = step / 2;
  for (const float sample : samples) {
    const double arch = place * (1 - place);
    sum += arch * arch * sample;
    weights += arch * arch;
    place += step;
  }
  return sum / weights;
}

}  // namespace

OffsetRemover::OffsetRemover(double rate) : measured_samples_(std::lround(rate / 2)) {}

std::span<const float> OffsetRemover::push(std::span<float> samples) {
  if (offset_) return subtract_from(samples);
  held_.insert(held_.end(), samples.begin(), samples.end());
  return held_.size() < measured_samples_ ? std::span<const float>() : finish();
}

std::span<const float> OffsetRemover::finish() {
  if (offset_ || held_.empty()) return {};
  const double mean = windowed_mean({held_.data(), std::min(held_.size(), measured_samples_)});
  offset_ = std::abs(mean) < kSmallestOffset ? 0 : mean;
  return subtract_from(held_);
}

std::span<const float> OffsetRemover::subtract_from(std::span<float> samples) const {
  if (const float offset = *offset_; offset != 0) {
    for (float& sample : samples) sample -= offset;
  }
  return samples;
}

}  // namespace chordcl::audio
