#pragma once

#include <CL/opencl.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "chordcl/devices.hpp"

namespace chordcl::opencl {

struct Device {
  cl::Device handle;
  DeviceInfo info;

  /// All that tells whether a binary fits it.
  [[nodiscard]] std::string identity() const;
  [[nodiscard]] bool is_pocl() const;
  [[nodiscard]] std::size_t local_memory_bytes() const;
  [[nodiscard]] std::size_t largest_group() const;
  /// The major version of an NVIDIA GPU's instruction set, on NVIDIA's own platform; else 0.
  [[nodiscard]] unsigned nvidia_generation() const;
};

struct Platform {
  cl::Platform handle;
  PlatformInfo info;
  std::vector<Device> devices;

  [[nodiscard]] std::vector<Device> devices_of(DeviceType type) const;
};

/// Loads the drivers.
std::vector<Platform> platforms();

/// Drivers pad their strings with spaces and zero bytes.
std::string trimmed(std::string_view text);

}  // namespace chordcl::opencl
