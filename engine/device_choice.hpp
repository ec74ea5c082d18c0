#pragma once

#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "chordcl/devices.hpp"

namespace chordcl::engine {

/// The indices of the devices that `choice` names, as `DeviceOptions::device` describes it.
/// `seconds_of_audio` is asked only if the default depends on it.
std::vector<int> choose_devices(std::span<const DeviceInfo> devices, std::string_view choice,
                                const std::function<double()>& seconds_of_audio);

}  // namespace chordcl::engine
