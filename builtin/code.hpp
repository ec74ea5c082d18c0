#pragma once

#include <span>
#include <string_view>

#include "device/device.hpp"

namespace chordcl::builtin {

/// A program's kernels for one instruction set, as `chordcl_compile_kernels` lists them.
struct Code {
  struct Kernel {
    std::string_view name;
    device::Entry entry;
  };

  /// Counts the instruction sets of one kind of processor from 0.
  int level;
  /// The value of TILE, which fills the registers.
  int tile;
  std::span<const Kernel> kernels;
};

}  // namespace chordcl::builtin
