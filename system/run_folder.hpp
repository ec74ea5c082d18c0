#pragma once

#include <sys/types.h>

#include <filesystem>
#include <vector>

namespace chordcl::system {

/// A private folder from which code may be loaded, removed with its owner. One that a killed
/// process left behind is removed by the next that is made in the same place.
class RunFolder {
 public:
  /// In the first of `places` that will do.
  explicit RunFolder(const std::vector<std::filesystem::path>& places);
  RunFolder(const RunFolder&) = delete;
  RunFolder& operator=(const RunFolder&) = delete;
  ~RunFolder();

  /// Empty if no place would do.
  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
  int lock_ = -1;
  pid_t process_;
};

}  // namespace chordcl::system
