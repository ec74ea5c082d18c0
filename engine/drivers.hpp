#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "chordcl/devices.hpp"
#include "dsp/loaded_model.hpp"

/// All that the engine asks of OpenCL. A build without it has the functions of absent/drivers.cpp.
namespace chordcl::engine {

/// Sets the environment, if the options allow it. To be called before other threads start.
void prepare_drivers(const DeviceOptions& options);

/// Loads the drivers, and warns of each that cannot be loaded.
std::vector<PlatformInfo> driver_platforms(const DeviceOptions& options);

/// On the device with that index. The driver's messages go to the options for as long as they live.
std::shared_ptr<const dsp::LoadedModel> load_on_driver(
    int index, const dsp::ShippedModel& shipped, std::string_view settings,
    const std::shared_ptr<const DeviceOptions>& options);

}  // namespace chordcl::engine
