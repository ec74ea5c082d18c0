#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace chordcl::dsp {

/// Columns of a matrix that are multiplied together (kernels/product.cl).
inline constexpr int kPanel = 16;
/// Matrix products of a circular layer in the Fourier basis (kernels/circle.cl).
inline constexpr int kComponents = 17;

constexpr int whole_panels(int columns) { return (columns + kPanel - 1) / kPanel * kPanel; }

/// Of the matrices.
enum class Precision : std::uint8_t { Single, Half, Integer };

/// From the safetensors that training exports to those that the kernels read as they are. Layer L
/// of network N (the chroma, each block, the head) becomes "N.L.matrices" and "N.L.vectors".
std::string prepare_weights(std::string_view trained, Precision precision);

}  // namespace chordcl::dsp
