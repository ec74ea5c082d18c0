#pragma once

#include "device/device.hpp"
#include "opencl/queue.hpp"

namespace chordcl::opencl {

/// The program on its context's first device, as the stages use a device.
std::unique_ptr<device::Device> as_device(const Program& program);

/// What is behind that device's objects, for a library that calls OpenCL itself.
Queue& native(device::Queue& queue);
const Buffer<std::byte>& native(const device::Memory& memory);
device::Event as_event(Event event);

}  // namespace chordcl::opencl
