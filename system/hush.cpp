#include "system/hush.hpp"

#include <fcntl.h>
#include <unistd.h>

namespace chordcl::system {

Hush::Hush() : standard_error_(fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0)) {
  const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
  dup2(nowhere, STDERR_FILENO);
  close(nowhere);
}

Hush::~Hush() {
  dup2(standard_error_, STDERR_FILENO);
  close(standard_error_);
}

}  // namespace chordcl::system
