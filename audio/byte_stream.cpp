#include "audio/byte_stream.hpp"

#include <algorithm>
#include <stdexcept>

namespace chordcl::audio {
namespace {

constexpr std::int64_t kPipeReach = 8 << 20;
/// Decoders ask for a few bytes at a time, which is not worth a system call.
constexpr std::size_t kSmallRead = 16 << 10;
constexpr std::size_t kReadAhead = 32 << 10;
constexpr std::int64_t kFarthestOffset = std::int64_t{1} << 60;

}  // namespace

ByteStream::ByteStream(const std::filesystem::path& path) : file_(path) {
  if (!end_) window_.reserve(3 * kPipeReach);
}

std::size_t ByteStream::read(void* bytes, std::size_t count) noexcept {
  const std::size_t done = read_at(position_, {static_cast<char*>(bytes), count});
  position_ += static_cast<std::int64_t>(done);
  return done;
}

std::int64_t ByteStream::seek(std::int64_t offset, int whence) noexcept {
  if (whence == SEEK_END && !end_) return -1;
  std::int64_t from = whence == SEEK_CUR ? position_ : 0;
  if (whence == SEEK_END) from = *size();
  std::int64_t target = 0;
  if (__builtin_add_overflow(from, offset, &target) || target < 0) return -1;
  return position_ = target;
}

std::string ByteStream::peek(std::int64_t offset, std::size_t count) {
  // Step by step, since `count` may be a header's lie, and a pipe's window moves.
  std::string bytes;
  for (std::size_t asked = 0; bytes.size() == asked && asked < count;) {
    const std::size_t done = asked;
    bytes.resize(asked = std::min(count, done + 2 * kReadAhead));
    bytes.resize(done + read_at(offset + std::int64_t(done), std::span(bytes).subspan(done)));
  }
  check();
  return bytes;
}

std::optional<std::int64_t> ByteStream::size() const {
  if (!end_) return std::nullopt;
  return std::max<std::int64_t>(*end_ - origin_, 0);
}

void ByteStream::begin_at(std::int64_t offset) {
  origin_ += offset;
  end_ = file_.size();
  position_ = 0;
}

void ByteStream::make_seekable() {
  if (end_) return;
  try {
    system::InputFile copy = system::InputFile::temporary();
    std::vector<char> chunk(1 << 18);
    position_ = 0;
    while (const std::size_t count = read(chunk.data(), chunk.size())) {
      copy.append({chunk.data(), count});
    }
    check();
    file_ = std::move(copy);
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(std::string("cannot copy the pipe to a temporary file: ") +
                             error.what());
  }
  window_ = {};
  begin_at(-origin_);
}

std::size_t ByteStream::read_at(std::int64_t offset, std::span<char> bytes) noexcept {
  if (offset < 0 || offset >= size().value_or(kFarthestOffset)) return 0;
  const std::int64_t first = origin_ + offset;
  if (end_) bytes = bytes.first(std::min(std::ssize(bytes), *end_ - first));
  if (end_ && bytes.size() >= kSmallRead) return file_.read_at(first, bytes);
  load_window(first, first + std::ssize(bytes));
  const std::int64_t kept = window_start_ + std::ssize(window_) - first;
  if (first < window_start_ || kept <= 0) return 0;
  const std::size_t done = std::min(std::ssize(bytes), kept);
  std::copy_n(window_.end() - kept, done, bytes.begin());
  return done;
}

void ByteStream::load_window(std::int64_t first, std::int64_t end) noexcept {
  const std::int64_t window_end = window_start_ + std::ssize(window_);
  if (first >= window_start_ && end <= window_end) return;
  if (end_) {
    window_.resize(kReadAhead);
    window_.resize(file_.read_at(window_start_ = first, window_));
  } else if (first >= window_start_ && first <= window_end + kPipeReach) {
    if (first > window_start_ + 2 * kPipeReach && std::ssize(window_) > kPipeReach) {
      window_.erase(window_.begin(), window_.begin() + kPipeReach);
      window_start_ += kPipeReach;
    }
    const std::size_t kept = window_.size();
    window_.resize(end - window_start_);
    window_.resize(kept + file_.read(std::span(window_).subspan(kept)));
  }
}

std::uint64_t big_endian(std::string_view bytes) {
  std::uint64_t value = 0;
  for (const unsigned char digit : bytes) value = value << 8 | digit;
  return value;
}

std::uint64_t little_endian(std::string_view bytes) {
  return big_endian(std::string(bytes.rbegin(), bytes.rend()));
}

}  // namespace chordcl::audio
