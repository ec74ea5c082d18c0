#include "opencl/queue.hpp"

#include "opencl/launch_order.hpp"

namespace chordcl::opencl {

void Event::wait() const { check(handle_.wait(), "clWaitForEvents"); }

double Event::seconds() const {
  wait();
  cl_ulong start = 0;
  cl_ulong end = 0;
  check(handle_.getProfilingInfo(CL_PROFILING_COMMAND_START, &start), "clGetEventProfilingInfo");
  check(handle_.getProfilingInfo(CL_PROFILING_COMMAND_END, &end), "clGetEventProfilingInfo");
  return static_cast<double>(end - start) * 1e-9;
}

Queue::Queue(const Context& context, const Device& device, Timing timing)
    : context_(context),
      handle_(create<cl::CommandQueue>(
          "clCreateCommandQueue", context.handle(), device.handle,
          timing == Timing::On ? cl::QueueProperties::Profiling : cl::QueueProperties::None)),
      on_pocl_(device.is_pocl()) {}

Queue::~Queue() {
  handle_.finish();
  forget_launches(handle_);
}

void Queue::flush() { check(handle_.flush(), "clFlush"); }

Event Queue::write_bytes(std::span<const std::byte> from, const cl::Buffer& to) {
  cl::Event event;
  check(handle_.enqueueWriteBuffer(to, CL_FALSE, 0, from.size(), from.data(), nullptr, &event),
        "clEnqueueWriteBuffer");
  return {context_, event};
}

Event Queue::read_bytes(const cl::Buffer& from, std::span<std::byte> to) {
  cl::Event event;
  check(handle_.enqueueReadBuffer(from, CL_FALSE, 0, to.size(), to.data(), nullptr, &event),
        "clEnqueueReadBuffer");
  return {context_, event};
}

Event Queue::launch_groups(UntypedKernel& kernel, std::size_t groups) {
  const auto launch = [&] {
    cl::Event event;
    const std::size_t size = kernel.group_size();
    const int code = handle_.enqueueNDRangeKernel(kernel.handle(), cl::NullRange, groups * size,
                                                  size, nullptr, &event);
    if (code != CL_SUCCESS) throw Error("clEnqueueNDRangeKernel of " + kernel.name(), code);
    return event;
  };
  if (!on_pocl_) return {context_, launch()};
  const bool widest_so_far = groups > kernel.most_groups_;
  const cl::Event event = launch_in_safe_order(handle_, widest_so_far, launch);
  if (widest_so_far) kernel.most_groups_ = groups;
  return {context_, event};
}

}  // namespace chordcl::opencl
