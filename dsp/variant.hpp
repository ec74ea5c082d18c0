#pragma once

#include <string>
#include <string_view>

#include "dsp/weights.hpp"

namespace chordcl::dsp {

/// How the kernels are built for a device. The defaults suit a CPU.
struct Variant {
  /// Work-items that share a frame's spectrum, and a tile of the network. Both are 1, or neither.
  int frame_group = 1;
  int network_group = 1;
  /// Frames that share each load of a weight.
  int tile = 6;
  /// Weights and the inputs of products in 16 bits; sums and the state stay in 32.
  int half_precision = 0;
  /// NVIDIA's `mma` instruction, for half precision.
  int tensor_cores = 0;
  /// The same in 16-bit integers, for groups of one work-item.
  int integers = 0;
  /// clFFT in place of the fused kernel.
  int clfft = 0;
  /// Rows of the rings between the stages, which bounds the frames of one launch.
  int ring = 512;
  /// The best instructions that the built-in device may use: on x86, 0 for SSE2 to 3 for VNNI.
  int level = 3;

  [[nodiscard]] bool cooperative() const { return network_group > 1; }
  [[nodiscard]] Precision precision() const {
    return integers ? Precision::Integer : half_precision ? Precision::Half : Precision::Single;
  }
  /// Applies settings such as "tile=4,clfft=1".
  [[nodiscard]] Variant with(std::string_view settings) const;
  [[nodiscard]] std::string flags() const;
};

/// Whether the settings change what is compiled, which the built-in device cannot follow.
bool needs_compiler(std::string_view settings);

}  // namespace chordcl::dsp
