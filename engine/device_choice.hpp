#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "chordcl/devices.hpp"

namespace chordcl::engine {

/// Whether a CPU analyses so much audio before a GPU would have started.
bool cpu_finishes_first(double seconds_of_audio, unsigned cores);

/// The devices that can be used, in the order that the default tries them.
std::vector<DeviceInfo> rank_devices(std::span<const DeviceInfo> devices, bool cpu_first);

/// Whether `choice` names the built-in device and no other, so that no driver need be loaded.
bool names_only_builtin(std::string_view choice);

/// The devices that `choice` names, as `DeviceOptions::device` describes it.
std::vector<DeviceInfo> named_devices(std::span<const DeviceInfo> devices, std::string_view choice);

}  // namespace chordcl::engine
