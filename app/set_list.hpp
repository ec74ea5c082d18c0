#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "commands.hpp"

namespace chordcl::app {

/// Changes a choice by the options in a text. Throws `UsageError`.
using OptionReader = std::function<void(const std::string&, SongChoice&)>;

/// The songs of a set list or a playlist, each with `shared` and then its own options. Throws
/// `FileError` with the line.
std::vector<SetSong> read_set(const std::filesystem::path& file, const SongChoice& shared,
                              const OptionReader& read_options);

FileError line_error(const std::filesystem::path& file, int line, const std::string& cause);

}  // namespace chordcl::app
