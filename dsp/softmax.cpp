#include "dsp/softmax.hpp"

#include <bit>
#include <cmath>
#include <numbers>

#include "simd/wide_vectors.hpp"

namespace chordcl::dsp {
namespace {

constexpr int kMantissaBits = 23;
constexpr float kLn2 = std::numbers::ln2_v<float>;

}  // namespace

CHORDCL_ALSO_FOR("avx2")
float highest_of(std::span<const float> values) {
  float highest = -INFINITY;
#pragma omp simd reduction(max : highest)
  for (std::size_t index = 0; index < values.size(); ++index) {
    highest = values[index] > highest ? values[index] : highest;
  }
  return highest;
}

CHORDCL_ALSO_FOR("avx2")
void softmax(std::span<float> values) {
  const float highest = highest_of(values);
  float sum = 0;
#pragma omp simd reduction(+ : sum)
  for (std::size_t index = 0; index < values.size(); ++index) {
    const float logit = values[index] - highest;
    const int kept = -static_cast<int>(logit > kLeastLog);
    // A power of two, times the series for the rest.
    const int octaves = static_cast<int>(logit * (1 / kLn2) - 0.5F) & kept;
    const float x = logit - static_cast<float>(octaves) * kLn2;
    const float series =
        1 + x * (1 + x * (1 / 2.F + x * (1 / 6.F + x * (1 / 24.F + x * (1 / 120.F)))));
    values[index] =
        std::bit_cast<float>((std::bit_cast<int>(series) & kept) + octaves * (1 << kMantissaBits));
    sum += values[index];
  }
  const float scale = 1 / sum;
  for (float& value : values) value *= scale;
}

CHORDCL_ALSO_FOR("avx2")
void take_logs(std::span<float> values) {
  constexpr int kRootHalf = std::bit_cast<int>(1 / std::numbers::sqrt2_v<float>);
#pragma omp simd
  for (std::size_t index = 0; index < values.size(); ++index) {
    // Whole octaves, plus the series for a rest that is within half an octave of 1.
    const int bits = std::bit_cast<int>(values[index]);
    const int octaves = (bits - kRootHalf) >> kMantissaBits;
    const auto rest = std::bit_cast<float>(bits - octaves * (1 << kMantissaBits));
    const float x = (rest - 1) / (rest + 1);
    const float log =
        static_cast<float>(octaves) * kLn2 + x * (2 + x * x * (2 / 3.F + x * x * 0.4F));
    values[index] = log > kLeastLog ? log : kLeastLog;
  }
}

}  // namespace chordcl::dsp
