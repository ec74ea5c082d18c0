#pragma once

#include <CL/opencl.hpp>
#include <functional>

namespace chordcl::opencl {

/// PoCL before version 7 loads a kernel anew for each launch that is wider than all before it, and
/// aborts if another queue is running that kernel just then. This calls `launch` so that such a
/// launch runs beside no other queue's. With a single queue it never waits.
cl::Event launch_in_safe_order(const cl::CommandQueue& queue, bool widest_so_far,
                               const std::function<cl::Event()>& launch);

/// Once the queue has finished.
void forget_launches(const cl::CommandQueue& queue);

}  // namespace chordcl::opencl
