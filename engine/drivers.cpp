#include "engine/drivers.hpp"

#include <algorithm>

#include "chordcl/errors.hpp"
#include "dsp/opencl/load.hpp"
#include "opencl/drivers.hpp"
#include "system/installed_drivers.hpp"
#include "system/process.hpp"

namespace chordcl::engine {
namespace {

/// The loader passes over a driver that fails without a word.
void warn_of_missing_drivers(std::span<const PlatformInfo> platforms,
                             const DeviceOptions& options) {
  const std::vector drivers = system::installed_drivers();
  const auto has_devices = [](const PlatformInfo& platform) { return !platform.devices.empty(); };
  if (std::ranges::count_if(platforms, has_devices) >= std::ssize(drivers)) return;
  // NVIDIA's driver keeps dozens open.
  constexpr std::size_t kAmpleHandles = 64;
  if (system::free_file_handles(kAmpleHandles) < kAmpleHandles) {
    options.on_warning("an OpenCL driver may have run out of file handles (see ulimit -n)");
  }
  for (const std::string& driver : drivers) {
    if (const std::optional failure = system::load_failure(driver)) options.on_warning(*failure);
  }
}

}  // namespace

void prepare_drivers(const DeviceOptions& options) {
  if (options.may_set_environment) opencl::isolate_drivers();
}

std::vector<PlatformInfo> driver_platforms(const DeviceOptions& options) {
  std::vector<PlatformInfo> infos;
  for (const opencl::Platform& platform : opencl::platforms()) infos.push_back(platform.info);
  if (options.on_warning) warn_of_missing_drivers(infos, options);
  return infos;
}

std::shared_ptr<const dsp::LoadedModel> load_on_driver(
    int index, const dsp::ShippedModel& shipped, std::string_view settings,
    const std::shared_ptr<const DeviceOptions>& options) {
  const auto on_message = [listener = std::weak_ptr(options)](std::string_view text) {
    if (const auto alive = listener.lock(); alive && alive->on_log) alive->on_log(text);
  };
  for (const opencl::Platform& platform : opencl::platforms()) {
    for (const opencl::Device& device : platform.devices) {
      if (device.info.index != index) continue;
      return dsp::load_opencl(shipped, device, settings, {options->on_building, on_message});
    }
  }
  throw DeviceError("the device has gone");
}

}  // namespace chordcl::engine
