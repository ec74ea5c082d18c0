#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "builtin/code.hpp"
#include "chordcl/devices.hpp"
#include "device/device.hpp"

/// The device that needs no driver: kernels that were compiled with the program, on its threads.
namespace chordcl::builtin {

/// False in a build without Clang.
bool exists();

/// With one device, whose index is left to the caller.
PlatformInfo describe();

/// Of a program's code, that for the widest vectors which this processor has, up to `most_bits`.
const Code& choose_code(std::span<const Code> program, int most_bits = 512);

std::unique_ptr<device::Device> start(const Code& code);

}  // namespace chordcl::builtin
