#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace chordcl::opencl {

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

}  // namespace chordcl::opencl
