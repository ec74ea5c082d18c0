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

/// Of a program's code, the best that this processor runs, up to that level.
const Code& choose_code(std::span<const Code> program, int highest_level);

/// Such as "AVX2".
const char* name_of(const Code& code);

std::unique_ptr<device::Device> start(const Code& code);

}  // namespace chordcl::builtin
