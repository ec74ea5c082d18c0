#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace chordcl {

enum class DeviceType : std::uint8_t { Cpu, Gpu, Other };

/// The name of the device that needs no driver: the kernels, compiled for the CPU with the library.
inline constexpr std::string_view kBuiltinDevice = "builtin";

struct DeviceInfo {
  /// Counts OpenCL's devices from 0, and then the built-in one.
  int index = 0;
  DeviceType type = DeviceType::Other;
  std::string name;
  std::string vendor;
  std::string version;
  std::string driver;
  unsigned compute_units = 0;
  std::uint64_t memory_bytes = 0;
  /// Why it cannot be used, or empty.
  std::string fault = {};
};

struct PlatformInfo {
  std::string name;
  std::string vendor;
  std::string version;
  std::string profile;
  std::vector<std::string> extensions;
  std::vector<DeviceInfo> devices;
};

/// Where the kernels run. The callbacks may be empty, and are called from any thread, one at a
/// time.
struct DeviceOptions {
  /// "builtin", "cpu", "gpu", "all", an index, part of a name, or several of these separated by
  /// commas. "cpu" is the built-in device. Empty chooses the device that finishes the job first,
  /// and goes on with the next if that one fails.
  std::string device = {};
  /// Called once, before kernels that are not in the cache are built, which takes seconds.
  std::function<void()> on_building = {};
  /// Receives the compiler's log of each program, and the driver's own messages.
  std::function<void(std::string_view)> on_log = {};
  /// Times every stage on the device.
  bool profile = false;
  /// Told of a driver that cannot be loaded, and of a default device that was given up.
  std::function<void(std::string_view)> on_warning = {};
  /// Lets the library set environment variables before it loads drivers, which gives PoCL and clFFT
  /// private caches. Only for a program in which no other thread reads the environment just then.
  bool may_set_environment = false;
};

/// Loads the drivers, and gives every platform with its devices, the built-in one first. Without
/// any, throws a message that says what to install.
std::vector<PlatformInfo> list_platforms(const DeviceOptions& options = {});

}  // namespace chordcl
