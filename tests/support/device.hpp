#pragma once

#include <cstdlib>
#include <stdexcept>
#include <string>

#include "opencl/drivers.hpp"
#include "opencl/platform.hpp"

namespace chordcl::test {

inline bool on_gpu() {
  const char* choice = std::getenv("CHORDCL_TEST_DEVICE");
  return choice && choice == std::string("gpu");
}

/// CTest runs the tests of the kernels twice, once with this variable.
inline bool on_opencl() { return on_gpu() || std::getenv("CHORDCL_TEST_OPENCL"); }

/// The first CPU that a driver offers, unless `$CHORDCL_TEST_DEVICE` is "gpu".
inline opencl::Device device() {
  opencl::isolate_drivers();
  for (const opencl::Platform& platform : opencl::platforms()) {
    const std::vector found = platform.devices_of(on_gpu() ? DeviceType::Gpu : DeviceType::Cpu);
    if (!found.empty()) return found.front();
  }
  throw std::runtime_error("no OpenCL device for the tests");
}

/// For `DeviceOptions::device`.
inline std::string device_choice() {
  return on_opencl() ? std::to_string(device().info.index) : "builtin";
}

}  // namespace chordcl::test
