#include "system/cores.hpp"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <thread>

namespace chordcl::system {

unsigned usable_cores() {
#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
  return 1;
#elif defined(__linux__)
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
#endif
  return std::max(1U, std::thread::hardware_concurrency());
}

std::uint64_t memory_bytes() {
#ifdef _SC_PHYS_PAGES
  return static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
#else
  return 0;
#endif
}

}  // namespace chordcl::system
