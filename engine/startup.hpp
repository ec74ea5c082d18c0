#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "chordcl/devices.hpp"

namespace chordcl::dsp {
struct LoadedModel;
}

namespace chordcl::engine {

struct StartedDevice {
  std::string name;
  std::shared_ptr<const dsp::LoadedModel> model;
};

/// Chooses devices, and gives each the kernels and the weights.
std::vector<StartedDevice> start_devices(const DeviceOptions& options, std::string_view weights,
                                         const std::function<double()>& seconds_of_audio);

/// For a stream, which arrives no faster than a CPU analyses it: the first device that is named.
StartedDevice start_device(const DeviceOptions& options, std::string_view weights);

/// From A440. Throws for a tuning that the filters cannot reach.
std::optional<double> tuning_cents(std::optional<double> tuning_hz);

}  // namespace chordcl::engine
