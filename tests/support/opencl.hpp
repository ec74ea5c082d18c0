#pragma once

#include <vector>

#include "opencl/queue.hpp"
#include "tests/support/device.hpp"

namespace chordcl::test {

template <typename Element>
std::vector<Element> download(opencl::Queue& queue, const opencl::Buffer<Element>& buffer) {
  std::vector<Element> elements(buffer.size());
  queue.read(buffer, elements).wait();
  return elements;
}

}  // namespace chordcl::test
