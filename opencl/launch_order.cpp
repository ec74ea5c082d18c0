#include "opencl/launch_order.hpp"

#include <map>
#include <mutex>

namespace chordcl::opencl {
namespace {

struct QueueLaunches {
  cl::Event last;
  cl::Event last_widest;
};

struct AllLaunches {
  std::mutex mutex;
  std::map<cl_command_queue, QueueLaunches> queues;
};

/// Never destroyed, because a user's static object may own a queue.
AllLaunches& all_launches() {
  static auto* const kLaunches = new AllLaunches;
  return *kLaunches;
}

}  // namespace

cl::Event launch_in_safe_order(const cl::CommandQueue& queue, bool widest_so_far,
                               const std::function<cl::Event()>& launch) {
  auto& [mutex, queues] = all_launches();
  const std::lock_guard lock(mutex);
  for (const auto& [other, launches] : queues) {
    // A failed launch is its own queue's to report.
    if (other != queue()) (widest_so_far ? launches.last : launches.last_widest).wait();
  }
  cl::Event event = launch();
  QueueLaunches& own = queues[queue()];
  own.last = event;
  if (widest_so_far || !own.last_widest()) own.last_widest = event;
  return event;
}

void forget_launches(const cl::CommandQueue& queue) {
  auto& [mutex, queues] = all_launches();
  const std::lock_guard lock(mutex);
  queues.erase(queue());
}

}  // namespace chordcl::opencl
