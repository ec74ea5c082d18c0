#include "audio/playlist.hpp"

#include <algorithm>
#include <charconv>

#include "audio/container.hpp"
#include "audio/tags.hpp"
#include "chordcl/files.hpp"

namespace chordcl {
namespace {

namespace fs = std::filesystem;

/// Scraps of such a file would be paths like "." and "/", which would be walked.
void check_list_encoding(const fs::path& path, std::string_view text) {
  using namespace std::string_view_literals;
  const auto holds = [text](std::string_view part) { return text.find(part) != text.npos; };
  const auto zeros = static_cast<std::size_t>(std::ranges::count(text, '\0'));
  const auto is_control = [](unsigned char byte) { return byte > 0 && byte < '\t'; };
  const bool is_marked = text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF");
  if (!is_marked && std::ranges::any_of(text, is_control)) {
    throw FileError(path, "not a list of files in UTF-8 text");
  }
  // Even a name in another script has such letters in its extension.
  bool has_wide_letters = false;
  for (std::size_t at = 4; at < text.size(); ++at) {
    has_wide_letters |= text[at] == 0 && text[at - 2] == 0 && text[at - 4] == 0;
  }
  if (is_marked || has_wide_letters || holds("\n\0"sv) || (zeros > 2 && 3 * zeros > text.size())) {
    throw FileError(path, "the list is in UTF-16: save it as UTF-8");
  }
}

std::string_view without_margins(std::string_view line) {
  line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
  return line.substr(0, line.find_last_not_of(" \t") + 1);
}

bool begins_with_word(std::string_view text, std::string_view lower_case) {
  return std::ranges::equal(
      text.substr(0, lower_case.size()), lower_case,
      [](char letter, char wanted) { return (letter | ' ') == (wanted | ' '); });
}

std::string percent_decoded(std::string_view text) {
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    unsigned char byte = 0;
    const char* digits = &text[at] + 1;
    const bool is_escape = text[at] == '%' && at + 2 < text.size() &&
                           std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2 &&
                           byte != 0;
    plain += is_escape ? static_cast<char>(byte) : text[at];
    if (is_escape) at += 2;
  }
  return plain;
}

PlaylistEntry locate(std::string_view text, const fs::path& folder, int line) {
  for (const std::string_view here : {"file://localhost/", "file:///", "file:/"}) {
    if (begins_with_word(text, here) && !text.substr(here.size()).starts_with('/')) {
      return {percent_decoded(text.substr(here.size() - 1)), line};
    }
  }
  if (text.find("://") != text.npos) return {{}, line, "chordcl opens no URL"};
  const fs::path start = folder.empty() && text == "-" ? "." : folder;
  // Windows' players write backslashes, and VLC writes relative paths as it would in a URL.
  std::string slashed(text);
  std::ranges::replace(slashed, '\\', '/');
  for (const std::string& name : {std::string(text), slashed, percent_decoded(text)}) {
    if (std::error_code missing; fs::exists(start / name, missing)) return {start / name, line};
  }
  if (!audio::is_utf8(text)) return {{}, line, "the playlist is not in UTF-8: save it as M3U8"};
  return {start / text, line};
}

/// The path of a line such as "File2=song.mp3", or nothing.
std::string_view pls_path(std::string_view line) {
  const std::size_t sign = line.find('=');
  if (!begins_with_word(line, "file") || sign == line.npos) return {};
  return without_margins(line.substr(sign + 1));
}

audio::FileList parse_list(const fs::path& path, bool as_playlist) {
  std::string text = read_file(path);
  check_list_encoding(path, text);
  // As from `find -print0`.
  std::ranges::replace(text, '\0', '\n');
  const std::vector<std::string_view> lines = split_lines(text);
  const std::string_view heading = lines.empty() ? "" : without_margins(lines[0]);
  const bool is_pls =
      begins_with_word(heading, "[playlist]") || audio::lower_extension(path) == ".pls";
  as_playlist = as_playlist || is_pls || heading.starts_with("#EXTM3U");

  audio::FileList list;
  // A pipe lies nowhere.
  if (std::error_code gone; as_playlist && fs::is_regular_file(path, gone)) {
    list.folder = path.parent_path().lexically_normal();
  }
  for (int number = 1; number <= std::ssize(lines); ++number) {
    const std::string_view line = lines[number - 1];
    const std::string_view bare = is_pls ? pls_path(without_margins(line)) : without_margins(line);
    if (as_playlist && bare.starts_with("#EXT-X-")) {
      throw FileError(path, "not an audio file, but a playlist of the pieces of a stream");
    }
    if (bare.empty() || (as_playlist && !is_pls && bare.starts_with('#'))) continue;
    list.entries.push_back(as_playlist ? locate(bare, list.folder.value_or(""), number)
                                       : PlaylistEntry{line == "-" ? "./-" : line, number});
  }
  return list;
}

}  // namespace

bool is_playlist(const fs::path& path) {
  const std::string extension = audio::lower_extension(path);
  return extension == ".m3u" || extension == ".m3u8" || extension == ".pls";
}

std::vector<PlaylistEntry> read_playlist(const fs::path& path) {
  return parse_list(path, true).entries;
}

audio::FileList audio::read_list(const fs::path& path) {
  return parse_list(path, is_playlist(path));
}

}  // namespace chordcl
