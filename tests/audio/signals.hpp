#pragma once

#include <cmath>
#include <numbers>
#include <span>
#include <vector>

#include "audio/source.hpp"

namespace chordcl::test {

inline std::vector<float> sine(double hertz, double rate, double seconds) {
  std::vector<float> samples(std::lround(rate * seconds));
  for (std::size_t index = 0; index < samples.size(); ++index) {
    samples[index] = 0.5 * std::sin(2 * std::numbers::pi * hertz * index / rate);
  }
  return samples;
}

/// The inner product over the common length.
inline double dot(std::span<const float> a, std::span<const float> b) {
  double sum = 0;
  for (std::size_t index = 0; index < std::min(a.size(), b.size()); ++index)
    sum += a[index] * b[index];
  return sum;
}

/// 1 for the same waveform at any level and polarity.
inline double likeness(std::span<const float> a, std::span<const float> b) {
  return std::abs(dot(a, b)) / std::sqrt(dot(a, a) * dot(b, b));
}

struct Decoded {
  std::vector<float> samples;
  std::vector<std::string> warnings;

  [[nodiscard]] double seconds() const { return 1. * samples.size() / audio::kAnalysisRate; }
};

inline Decoded decode(const std::filesystem::path& path, const Excerpt& excerpt = {},
                      std::size_t block = 10000) {
  const auto source = audio::open_file(path, excerpt);
  std::vector<float> samples;
  for (std::size_t count = block; count == block;) {
    samples.resize(samples.size() + block);
    count = source->read(std::span(samples).last(block));
    samples.resize(samples.size() - block + count);
  }
  return {samples, source->warnings()};
}

}  // namespace chordcl::test
