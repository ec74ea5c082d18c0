#include "builtin/builtin.hpp"
#include "chordcl/devices.hpp"
#include "chordcl/errors.hpp"
#include "engine/drivers.hpp"

std::vector<chordcl::PlatformInfo> chordcl::list_platforms(const DeviceOptions& options) {
  engine::prepare_drivers(options);
  std::vector<PlatformInfo> platforms;
  try {
    platforms = engine::driver_platforms(options);
  } catch (const DeviceError& error) {
    // An index would come to mean another device.
    if (!builtin::exists() || !options.device.empty()) throw;
    if (options.on_warning) options.on_warning(error.what());
  }
  int count = 0;
  for (const PlatformInfo& platform : platforms) count += static_cast<int>(platform.devices.size());
  if (builtin::exists()) {
    platforms.insert(platforms.begin(), builtin::describe())->devices.front().index = count;
  } else if (count == 0) {
    throw DeviceError(
        "no OpenCL device works, and this build has no built-in one: install your GPU's driver, or "
        "PoCL for the CPU (sudo apt install pocl-opencl-icd)");
  }
  return platforms;
}
