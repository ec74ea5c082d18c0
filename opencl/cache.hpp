#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace chordcl::opencl {

/// Sixteen hexadecimal digits that tell contents apart.
std::string fingerprint(std::string_view bytes);

/// Bytes kept on disk under keys of any length. Nothing here fails: an entry that is damaged or
/// could not be written is absent, and writers replace entries whole.
class Cache {
 public:
  /// Keeps nothing.
  Cache() = default;
  explicit Cache(std::filesystem::path folder) : folder_(std::move(folder)) {}
  /// In `$XDG_CACHE_HOME/chordcl` or `~/.cache/chordcl`.
  static Cache of_user();

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
  [[nodiscard]] bool enabled() const { return !folder_.empty(); }
  [[nodiscard]] std::optional<std::string> load(std::string_view key) const;
  void store(std::string_view key, std::string_view bytes) const;

  /// The same for all the files below `root`. Returns whether they were found.
  bool load_files(std::string_view key, const std::filesystem::path& root) const;
  void store_files(std::string_view key, const std::filesystem::path& root) const;

 private:
  std::filesystem::path folder_;
};

}  // namespace chordcl::opencl
