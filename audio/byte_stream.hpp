#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace chordcl::audio {

/// The bytes of a file or a pipe, for decoders' callbacks. On a pipe, positions within a few
/// megabytes of the last read can be reached, which is enough to look at headers.
class ByteStream {
 public:
  /// "-" is standard input.
  explicit ByteStream(const std::filesystem::path& path);

  /// Returns fewer bytes only at the end, or after a failure that `check` then throws.
  std::size_t read(void* bytes, std::size_t count) noexcept;
  /// As `lseek`.
  std::int64_t seek(std::int64_t offset, int whence) noexcept;
  /// Up to `count` bytes from `offset`, without moving.
  std::string peek(std::int64_t offset, std::size_t count);

  [[nodiscard]] std::int64_t position() const { return position_; }
  /// Unknown for a pipe.
  [[nodiscard]] std::optional<std::int64_t> size() const { return size_; }

  /// Copies a pipe that is still at its start to a temporary file, for formats with an index at
  /// the end.
  void make_seekable();
  /// Opens the same bytes again, while this lives and is seekable.
  [[nodiscard]] std::filesystem::path reopening_path() const;

  /// Throws if reading has failed. Decoders take a failure for the end of the file.
  void check() const;

 private:
  std::size_t read_at(std::int64_t offset, char* bytes, std::size_t count) noexcept;
  std::size_t read_file(std::int64_t offset, char* bytes, std::size_t count) noexcept;
  std::size_t copy_from_window(std::int64_t offset, char* bytes, std::size_t count) const noexcept;
  void extend_window(std::int64_t end) noexcept;

  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  std::optional<std::int64_t> size_;
  std::int64_t position_ = 0;
  int error_ = 0;
  /// What is kept of a pipe, or read ahead in a file.
  std::vector<char> window_;
  std::int64_t window_start_ = 0;
};

}  // namespace chordcl::audio
