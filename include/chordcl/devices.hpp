#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace chordcl {

enum class DeviceType : std::uint8_t { Cpu, Gpu, Other };

struct DeviceInfo {
  /// Counts the devices of all platforms from 0.
  int index = 0;
  DeviceType type = DeviceType::Other;
  std::string name;
  std::string vendor;
  std::string version;
  std::string driver;
  unsigned compute_units = 0;
  std::uint64_t memory_bytes = 0;
};

struct PlatformInfo {
  std::string name;
  std::string vendor;
  std::string version;
  std::string profile;
  std::vector<std::string> extensions;
  std::vector<DeviceInfo> devices;
};

/// Every platform with its devices. Without any, throws a message that says what to install.
std::vector<PlatformInfo> list_platforms();

/// Where the kernels run. The callbacks may be empty, and are called from any thread, one at a
/// time.
struct DeviceOptions {
  /// "cpu", "gpu", "all", an index, part of a name, or several of these separated by commas.
  /// Empty chooses the device that finishes the job first.
  std::string device = {};
  /// Called once, before kernels that are not in the cache are built, which takes seconds.
  std::function<void()> on_building = {};
  /// Receives the compiler's log of each program, and the driver's own messages.
  std::function<void(std::string_view)> on_log = {};
  /// Times every stage on the device.
  bool profile = false;
};

}  // namespace chordcl
