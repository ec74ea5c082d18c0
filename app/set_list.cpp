#include "set_list.hpp"

#include <fmt/core.h>

#include <utility>

#include "chordcl/files.hpp"
#include "chordcl/inputs.hpp"

namespace chordcl::app {
namespace {

namespace fs = std::filesystem;

/// Editors curl quotes as they are typed.
std::string with_straight_quotes(std::string line) {
  for (const std::string_view curly : {"“", "”"}) {
    for (std::size_t at = 0; (at = line.find(curly, at)) != std::string::npos;)
      line.replace(at, curly.size(), "\"");
  }
  return line;
}

/// A file's name, which needs no quotes unless it looks like an option, and the options after it.
std::pair<std::string, std::string> split_song(const std::string& line) {
  const std::size_t close = line.find(line.front(), 1);
  if (line.front() == '"' && close == std::string::npos) throw UsageError("a quote is not closed");
  if (line.front() == '"' ||
      (line.front() == '\'' && close != std::string::npos && line.find('.') < close)) {
    return {line.substr(1, close - 1), line.substr(close + 1)};
  }
  const std::size_t options = std::min({line.find(" --"), line.find("\t--"), line.size()});
  return {std::string(trimmed(line.substr(0, options))), line.substr(options)};
}

std::vector<SetSong> read_lines(const fs::path& file, const SongChoice& shared,
                                const OptionReader& read_options) {
  const std::string text = read_file(file);
  try {
    require_utf8(text);
  } catch (const FormatError& error) {
    throw FileError(file, error.what());
  }
  // "./-" is a file, and not standard input.
  const auto beside_list = [&](const fs::path& path) {
    return file.parent_path() / (path == "-" ? "./-" : path);
  };
  std::vector<SetSong> songs;
  int number = 0;
  for (const std::string_view line : split_lines(text)) {
    ++number;
    if (trimmed(line).empty() || trimmed(line).starts_with('#')) continue;
    try {
      const auto [name, options] = split_song(with_straight_quotes(std::string(trimmed(line))));
      SetSong& song = songs.emplace_back(SetSong{beside_list(name), number, shared});
      if (!trimmed(options).empty()) read_options(options, song.choice);
      for (auto* path : {&song.choice.corrections, &song.choice.lyrics}) {
        if (*path) *path = beside_list(**path);
      }
    } catch (const UsageError& error) {
      throw line_error(file, number, error.what());
    }
  }
  return songs;
}

}  // namespace

FileError line_error(const fs::path& file, int line, const std::string& cause) {
  return {file, fmt::format("line {}: {}", line, cause)};
}

std::vector<SetSong> read_set(const fs::path& file, const SongChoice& shared,
                              const OptionReader& read_options) {
  std::vector<SetSong> songs;
  if (is_playlist(file)) {
    for (const auto& [path, line, problem] : read_playlist(file)) {
      if (!problem.empty()) throw line_error(file, line, problem);
      songs.push_back({path, line, shared});
    }
  } else {
    songs = read_lines(file, shared, read_options);
  }
  if (songs.empty()) throw FileError(file, "the set list names no song");
  return songs;
}

}  // namespace chordcl::app
