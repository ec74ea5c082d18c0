#pragma once

#include <cstddef>
#include <vector>

#include "dsp/model.hpp"

namespace chordcl::dsp {

/// Columns of a matrix that are multiplied together (kernels/product.cl).
inline constexpr int kPanel = 16;
/// Matrix products of a circular layer in the Fourier basis (kernels/circle.cl).
inline constexpr int kComponents = 17;

constexpr int whole_panels(int columns) { return (columns + kPanel - 1) / kPanel * kPanel; }

/// One kernel's weights, in the order that it reads them.
struct Layer {
  /// Of half or single precision.
  std::vector<std::byte> matrices;
  std::vector<float> vectors;
};

/// For each network: the chroma, each block, and the head.
std::vector<std::vector<Layer>> prepare_layers(const Model& model, bool half_precision);

}  // namespace chordcl::dsp
