#pragma once

#include <stdexcept>
#include <vector>

#include "opencl/queue.hpp"
#include "tests/support/device.hpp"

namespace chordcl::test {

inline opencl::Device device() {
  const auto type = device_choice() == "gpu" ? DeviceType::Gpu : DeviceType::Cpu;
  for (const opencl::Platform& platform : opencl::platforms()) {
    for (const opencl::Device& found : platform.devices_of(type)) return found;
  }
  throw std::runtime_error("no device for the tests: " + device_choice());
}

template <typename Element>
std::vector<Element> download(opencl::Queue& queue, const opencl::Buffer<Element>& buffer) {
  std::vector<Element> elements(buffer.size());
  queue.read(buffer, elements).wait();
  return elements;
}

}  // namespace chordcl::test
