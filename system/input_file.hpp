#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>

namespace chordcl::system {

/// A file or a pipe that is open for reading. Errors are `std::runtime_error`s that name the cause.
class InputFile {
 public:
  /// "-" is standard input.
  explicit InputFile(const std::filesystem::path& path);
  /// An empty file without a name, for `append`.
  static InputFile temporary();

  /// Unknown for a pipe.
  [[nodiscard]] std::optional<std::int64_t> size() const { return size_; }

  /// A pipe's next bytes, or a file's from `offset`. Fewer only at the end, or after a failure that
  /// `check` then throws.
  std::size_t read(std::span<char> bytes) noexcept;
  std::size_t read_at(std::int64_t offset, std::span<char> bytes) noexcept;
  void check() const;

  void append(std::span<const char> bytes);

  /// Opens the same file again, while this lives.
  [[nodiscard]] std::filesystem::path reopening_path() const;

 private:
  explicit InputFile(std::FILE* file);

  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  std::optional<std::int64_t> size_;
  int error_ = 0;
};

}  // namespace chordcl::system
