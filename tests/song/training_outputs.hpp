#pragma once

#include <cmath>
#include <fstream>
#include <limits>
#include <span>
#include <sstream>

#include "song/form/matrix.hpp"

namespace chordcl::song {

/// Inputs, and what PyTorch made of them with the shipped weights.
inline tensors::Tensors training_outputs(const std::string& name) {
  std::stringstream bytes;
  bytes << std::ifstream(CHORDCL_SOURCE_DIR "/tests/song/" + name + ".safetensors",
                         std::ios::binary)
               .rdbuf();
  return tensors::read(bytes.str());
}

inline form::Matrix matrix_of(const tensors::Tensor& tensor) {
  form::Matrix matrix(tensor.shape.at(0), tensor.shape.at(1));
  matrix.values = tensor.values;
  return matrix;
}

/// Infinite if the sizes differ, or if a value is not a number.
inline float largest_difference(std::span<const float> a, std::span<const float> b) {
  float largest = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    if (a.size() != b.size() || std::isnan(a[i])) return std::numeric_limits<float>::infinity();
    largest = std::max(largest, std::abs(a[i] - b[i]));
  }
  return a.empty() ? std::numeric_limits<float>::infinity() : largest;
}

}  // namespace chordcl::song
