#include "system/cores.hpp"

#include <sched.h>

#include <algorithm>
#include <thread>

namespace chordcl::system {

unsigned usable_cores() {
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
  return std::max(1U, std::thread::hardware_concurrency());
}

}  // namespace chordcl::system
