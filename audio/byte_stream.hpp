#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "system/input_file.hpp"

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
  [[nodiscard]] std::optional<std::int64_t> size() const;

  /// Leaves only the bytes from `offset` to the file's true end, and goes to the first of them.
  void begin_at(std::int64_t offset);
  /// Hides the bytes from `offset` on. Not for a pipe.
  void end_at(std::int64_t offset) { end_ = origin_ + offset; }

  /// Copies a pipe that is still near its start to a temporary file, for formats with an index at
  /// the end.
  void make_seekable();
  /// Opens the same bytes again, while this lives and is seekable.
  [[nodiscard]] std::filesystem::path reopening_path() const { return file_.reopening_path(); }

  /// Throws if reading has failed. Decoders take a failure for the end of the file.
  void check() const { file_.check(); }

 private:
  std::size_t read_at(std::int64_t offset, std::span<char> bytes) noexcept;
  void load_window(std::int64_t first, std::int64_t end) noexcept;

  system::InputFile file_;
  /// The part of the file that is shown.
  std::int64_t origin_ = 0;
  std::optional<std::int64_t> end_ = file_.size();
  std::int64_t position_ = 0;
  /// What is kept of a pipe, or read ahead in a file.
  std::vector<char> window_;
  std::int64_t window_start_ = 0;
};

/// The number that at most eight bytes spell, with the highest first or last.
std::uint64_t big_endian(std::string_view bytes);
std::uint64_t little_endian(std::string_view bytes);

}  // namespace chordcl::audio
