#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "chordcl/inputs.hpp"

namespace chordcl::audio {

struct FileList {
  /// Where a playlist's relative paths start, if it lies anywhere.
  std::optional<std::filesystem::path> folder;
  std::vector<PlaylistEntry> entries;
};

/// A playlist, known by its name or its first line, or else paths that end in line breaks or NUL
/// bytes. Throws `FileError`.
FileList read_list(const std::filesystem::path& path);

}  // namespace chordcl::audio
