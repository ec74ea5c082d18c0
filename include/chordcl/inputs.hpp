#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace chordcl {

struct Input {
  std::filesystem::path path;
  /// Its place in an output folder, where a format's extension is added.
  std::filesystem::path name;
};

struct Inputs {
  std::vector<Input> files;
  /// Folders that could not be read and playlists' lines that name no file, each with the cause.
  std::vector<std::string> failures;
  /// How many files in the folders are no recordings.
  std::size_t passed_over = 0;
  /// Whether a folder or a list was given.
  bool is_library = false;
};

struct PlaylistEntry {
  /// As seen from the working folder, like the playlist's own.
  std::filesystem::path path;
  /// Counted from 1.
  int line = 0;
  /// Why the line names no file, as for a URL. Otherwise empty.
  std::string problem = {};
};

/// Whether a file is named like an M3U, M3U8 or PLS playlist.
bool is_playlist(const std::filesystem::path& path);

/// A playlist's entries in their order, with repeats. Throws `FileError`.
std::vector<PlaylistEntry> read_playlist(const std::filesystem::path& path);

/// The recordings that the arguments and the list stand for, each once, in a fixed order. An
/// argument is a file, a folder or a playlist; the list has a path a line, or is a playlist.
Inputs find_inputs(std::span<const std::filesystem::path> arguments,
                   const std::optional<std::filesystem::path>& list);

/// Lengthens names until no two inputs share an output, whichever of `extensions` each gets.
void separate_names(std::span<Input> inputs, std::span<const std::string> extensions);

/// The same for all names of one file or folder, through links of either kind.
using FileIdentity = std::pair<std::uint64_t, std::uint64_t>;

/// Nothing if `path` leads nowhere.
std::optional<FileIdentity> file_identity(const std::filesystem::path& path);

}  // namespace chordcl
