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

/// One network's chroma, each block, and head.
std::vector<Layer> network_layers(const Model& model, int network, bool half_precision);

}  // namespace chordcl::dsp
