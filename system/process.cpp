#include "system/process.hpp"

#include <unistd.h>

#include <cstdlib>

#ifndef _WIN32
#include <fcntl.h>
#include <pthread.h>
#endif

namespace chordcl::system {

long process_id() { return getpid(); }

#ifdef _WIN32
void around_fork(void (*)(), void (*)(), void (*)()) {}

void set_environment(const char* name, const std::string& value) { _putenv_s(name, value.c_str()); }

std::size_t free_file_handles(std::size_t most) { return most; }
#else
void around_fork(void (*before)(), void (*in_parent)(), void (*in_child)()) {
  pthread_atfork(before, in_parent, in_child);
}

void set_environment(const char* name, const std::string& value) { setenv(name, value.c_str(), 1); }

std::size_t free_file_handles(std::size_t most) {
  const long limit = sysconf(_SC_OPEN_MAX);
  std::size_t count = 0;
  for (int handle = 0; count < most && (limit < 0 || handle < limit); ++handle) {
    if (fcntl(handle, F_GETFD) < 0) ++count;
  }
  return count;
}
#endif

}  // namespace chordcl::system
