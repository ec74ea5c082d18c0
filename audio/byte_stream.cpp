#include "audio/byte_stream.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

namespace chordcl::audio {
namespace {

constexpr std::int64_t kPipeReach = 8 << 20;
/// Decoders ask for a few bytes at a time, which is not worth a system call.
constexpr std::size_t kSmallRead = 16 << 10;
constexpr std::size_t kReadAhead = 32 << 10;

[[noreturn]] void throw_system_error(int code, const std::string& context = "") {
  throw std::runtime_error(context + std::generic_category().message(code));
}

int close_unless_stdin(std::FILE* file) { return file == stdin ? 0 : std::fclose(file); }

}  // namespace

ByteStream::ByteStream(const std::filesystem::path& path)
    : file_(path == "-" ? stdin : std::fopen(path.c_str(), "rbe"), close_unless_stdin) {
  struct stat status {};
  if (!file_ || fstat(fileno(file_.get()), &status) != 0) throw_system_error(errno);
  if (S_ISREG(status.st_mode)) {
    size_ = status.st_size;
  } else {
    window_.reserve(3 * kPipeReach);
  }
}

std::size_t ByteStream::read(void* bytes, std::size_t count) noexcept {
  const std::size_t done = read_at(position_, static_cast<char*>(bytes), count);
  position_ += static_cast<std::int64_t>(done);
  return done;
}

std::int64_t ByteStream::seek(std::int64_t offset, int whence) noexcept {
  if (whence == SEEK_END && !size_) return -1;
  std::int64_t origin = whence == SEEK_CUR ? position_ : 0;
  if (whence == SEEK_END) origin = size_.value_or(0);
  std::int64_t target = 0;
  if (__builtin_add_overflow(origin, offset, &target) || target < 0) return -1;
  return position_ = target;
}

std::string ByteStream::peek(std::int64_t offset, std::size_t count) {
  std::string bytes(count, '\0');
  bytes.resize(read_at(offset, bytes.data(), count));
  check();
  return bytes;
}

void ByteStream::make_seekable() {
  if (size_) return;
  const std::string context = "cannot copy the pipe to a temporary file: ";
  decltype(file_) copy(std::tmpfile(), close_unless_stdin);
  if (!copy) throw_system_error(errno, context);
  std::vector<char> chunk(1 << 16);
  while (const std::size_t count = read(chunk.data(), chunk.size())) {
    if (std::fwrite(chunk.data(), 1, count, copy.get()) < count) throw_system_error(errno, context);
  }
  if (std::fflush(copy.get()) != 0) throw_system_error(errno, context);
  file_ = std::move(copy);
  size_ = position_;
  position_ = 0;
  window_ = {};
}

std::filesystem::path ByteStream::reopening_path() const {
  return "/dev/fd/" + std::to_string(fileno(file_.get()));
}

void ByteStream::check() const {
  if (error_ != 0) throw_system_error(error_);
}

std::size_t ByteStream::read_at(std::int64_t offset, char* bytes, std::size_t count) noexcept {
  if (size_) {
    if (count >= kSmallRead) return read_file(offset, bytes, count);
    if (offset < window_start_ || offset - window_start_ > std::ssize(window_) - ssize_t(count)) {
      window_.resize(kReadAhead);
      window_.resize(read_file(offset, window_.data(), kReadAhead));
      window_start_ = offset;
    }
    return copy_from_window(offset, bytes, count);
  }
  if (offset < window_start_ || offset > window_start_ + std::ssize(window_) + kPipeReach) return 0;
  if (offset > window_start_ + 2 * kPipeReach && std::ssize(window_) > kPipeReach) {
    window_.erase(window_.begin(), window_.begin() + kPipeReach);
    window_start_ += kPipeReach;
  }
  extend_window(offset + static_cast<std::int64_t>(count));
  return copy_from_window(offset, bytes, count);
}

std::size_t ByteStream::read_file(std::int64_t offset, char* bytes, std::size_t count) noexcept {
  if (offset >= size_) return 0;
  const ssize_t done = pread(fileno(file_.get()), bytes, count, offset);
  if (done < 0) error_ = errno;
  return std::max<ssize_t>(done, 0);
}

std::size_t ByteStream::copy_from_window(std::int64_t offset, char* bytes,
                                         std::size_t count) const noexcept {
  const std::size_t first = std::min<std::size_t>(offset - window_start_, window_.size());
  const std::size_t done = std::min(count, window_.size() - first);
  std::copy_n(window_.data() + first, done, bytes);
  return done;
}

void ByteStream::extend_window(std::int64_t end) noexcept {
  const std::size_t kept = window_.size();
  if (end <= window_start_ + std::ssize(window_) || std::feof(file_.get()) != 0) return;
  window_.resize(end - window_start_);
  window_.resize(kept + std::fread(&window_[kept], 1, window_.size() - kept, file_.get()));
  if (std::ferror(file_.get()) != 0) error_ = errno;
}

}  // namespace chordcl::audio
