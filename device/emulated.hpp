#pragma once

#include "chordcl/devices.hpp"

namespace chordcl::device {

/// Mesa's llvmpipe, whatever type it claims, imitates a GPU on the CPU. It is 29 times slower than
/// PoCL, and takes minutes to compile the kernels that suit a CPU.
inline bool is_emulated(const DeviceInfo& device) { return device.name.starts_with("llvmpipe"); }

}  // namespace chordcl::device
