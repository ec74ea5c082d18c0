#include "live/view.hpp"

#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace chordcl::live {

bool write_output(std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = write(STDOUT_FILENO, text.data(), text.size());
    if (written < 0) {
      // A terminal that has hung up gives EIO.
      if (errno == EPIPE || errno == EINTR || errno == EIO) return false;
      throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
    }
    text.remove_prefix(written);
  }
  return true;
}

}  // namespace chordcl::live
