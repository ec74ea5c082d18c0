#pragma once

#include <filesystem>
#include <mutex>
#include <string_view>

namespace chordcl::app {

/// Keeps the files that are there, unless the user agrees to lose them. Safe on several threads.
class Overwrite {
 public:
  explicit Overwrite(bool force) : force_(force) {}

  /// Throws `FileError` if the file is kept, or cannot be written.
  void write(const std::filesystem::path& file, std::string_view content);

  /// The same question, before the content is known.
  void require_free(const std::filesystem::path& file);

 private:
  void require_consent(const std::filesystem::path& file);

  std::mutex mutex_;
  bool force_;
};

}  // namespace chordcl::app
