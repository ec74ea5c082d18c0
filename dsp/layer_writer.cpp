#include "dsp/layer_writer.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "tensors/half.hpp"

namespace chordcl::dsp {
namespace {

template <typename Value>
void append_bytes(std::string& bytes, const std::vector<Value>& values) {
  bytes.append(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Value));
}

/// Where `mma` wants a weight among the 16 x 16 of its fragment.
int fragment_place(int row, int column) {
  const int work_item = column / 2 * 4 + row / 4;
  return work_item * 8 + row % 4 / 2 * 4 + column % 2 * 2 + row % 2;
}

}  // namespace

void LayerWriter::add_vector(const std::vector<float>& values) { append_bytes(vectors, values); }

void LayerWriter::add_matrix(const std::vector<float>& matrix, int columns) {
  for (int first = 0; first < columns; first += kPanel) {
    std::vector<float> panel;
    for (std::size_t at = first; at < matrix.size(); at += columns) {
      panel.insert(panel.end(), &matrix[at], &matrix[at] + kPanel);
    }
    if (precision_ == Precision::Single) append_bytes(matrices, panel);
    if (precision_ == Precision::Half) add_halves(panel);
    if (precision_ == Precision::Integer) add_integers(panel);
  }
}

void LayerWriter::add_halves(const std::vector<float>& panel) {
  std::vector<tensors::Half> halves(panel.size());
  for (std::size_t at = 0; at < panel.size(); ++at) {
    const int inner = static_cast<int>(at % (kPanel * kPanel));
    halves[at - inner + fragment_place(inner / kPanel, inner % kPanel)] =
        tensors::to_half(panel[at]);
  }
  append_bytes(matrices, halves);
}

void LayerWriter::add_integers(const std::vector<float>& panel) {
  std::vector<std::int16_t> pairs(panel.size());
  std::vector<float> scales(kPanel);
  for (std::size_t column = 0; column < kPanel; ++column) {
    float largest = 1e-20F, sum = 0;
    for (std::size_t at = column; at < panel.size(); at += kPanel) {
      largest = std::max(largest, std::abs(panel[at]));
      sum += std::abs(panel[at]);
    }
    // So that 32 bits hold the sum of products with any inputs, rounding included.
    scales[column] = std::max(largest / 32000, sum / 65000);
    for (std::size_t row = 0; row < panel.size() / kPanel; ++row) {
      pairs[(row / 2 * kPanel + column) * 2 + row % 2] =
          static_cast<std::int16_t>(std::lround(panel[row * kPanel + column] / scales[column]));
    }
  }
  append_bytes(matrices, pairs);
  append_bytes(matrices, scales);
}

// With A and B the cosine and sine sums of the taps, a frequency's cosine part c and sine part s
// become c A + s B and s A - c B: that is (c + s) A, plus s (B - A) or c (-B - A).
void LayerWriter::add_circular(const std::vector<float>& taps, int columns) {
  constexpr int kTaps = 12;
  const auto add_mix = [&](int frequency, double cosine, double sine) {
    std::vector<float> mix(taps.size() / kTaps);
    for (int tap = 0; tap < kTaps; ++tap) {
      const double angle = 2 * std::numbers::pi * frequency * tap / kTaps;
      const auto share =
          static_cast<float>((cosine * std::cos(angle) + sine * std::sin(angle)) / kTaps);
      const float* from = &taps[tap * mix.size()];
      for (std::size_t at = 0; at < mix.size(); ++at) mix[at] += share * from[at];
    }
    add_matrix(mix, columns);
  };
  add_mix(0, 1, 0);
  add_mix(kTaps / 2, 1, 0);
  for (int frequency = 1; frequency < kTaps / 2; ++frequency) {
    add_mix(frequency, 2, 0);
    add_mix(frequency, -2, 2);
    add_mix(frequency, -2, -2);
  }
}

}  // namespace chordcl::dsp
