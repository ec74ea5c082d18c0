#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "opencl/info.hpp"

namespace chordcl::engine {

using opencl::DeviceInfo;
using opencl::DeviceType;
using opencl::PlatformInfo;

/// Every platform with its devices. Without any, throws a message that says what to install.
std::vector<PlatformInfo> list_platforms();

/// Where the kernels run. The callbacks may be empty, and are called from any thread, one at a
/// time.
struct DeviceOptions {
  /// "cpu", "gpu", "all", an index, part of a name, or several of these separated by commas.
  /// Empty chooses the device that finishes the job first.
  std::string device;
  /// Called once, before kernels that are not in the cache are built, which takes seconds.
  std::function<void()> on_building;
  /// Receives the compiler's log of each program, and the driver's own messages.
  std::function<void(std::string_view)> on_log;
  /// Times every stage on the device.
  bool profile = false;
};

}  // namespace chordcl::engine
