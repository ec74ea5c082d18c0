#include "chordcl/describe.hpp"

#include <algorithm>
#include <utility>

#include "chordcl/files.hpp"
#include "song/interpret.hpp"
#include "song/lyric_readers.hpp"

namespace chordcl {
namespace {

namespace fs = std::filesystem;

/// A number that is part of a title, as in "99 Luftballons", has no 0 before it or sign after it.
std::string_view without_track_number(std::string_view name) {
  const std::size_t digits = name.find_first_not_of("0123456789");
  const std::size_t rest = name.find_first_not_of(" .-", digits);
  if (digits == 0 || digits > 3 || rest == std::string_view::npos || rest == digits) return name;
  const std::string_view sign = name.substr(digits, rest - digits);
  const bool is_number = name[rest] >= '0' && name[rest] <= '9';
  return sign == " - " || sign == ". " || (name.starts_with('0') && !is_number) ? name.substr(rest)
                                                                                : name;
}

Lyrics lyrics_beside(const fs::path& recording, const Tags& tags) {
  for (const char* extension : {".lrc", ".LRC"}) {
    const fs::path file = fs::path(recording).replace_extension(extension);
    std::error_code missing;
    if (recording != "-" && fs::is_regular_file(file, missing)) return read_lyrics(file);
  }
  Lyrics lyrics = parse_lyrics(tags.lyrics);
  return is_timed(lyrics) ? lyrics : Lyrics();
}

}  // namespace

std::string title_from_name(const fs::path& file) {
  if (file == "-") return "stdin";
  std::string name = file.stem().string();
  // Hyphens stand for blanks only in a name made for the web: "Ob-La-Di" keeps its own.
  const bool is_slug = name.find_first_not_of("abcdefghijklmnopqrstuvwxyz-") == std::string::npos;
  std::ranges::replace(name, is_slug ? '-' : '_', ' ');
  const auto are_blanks = [](char one, char next) { return one == ' ' && next == ' '; };
  name.erase(std::unique(name.begin(), name.end(), are_blanks), name.end());
  const std::string_view title = without_track_number(trimmed(name));
  return title.empty() ? file.stem().string() : std::string(title);
}

Lyrics read_lyrics(const fs::path& file) {
  try {
    std::error_code unknown;
    if (const auto bytes = fs::file_size(file, unknown); !unknown) song::check_lyrics_size(bytes);
    return parse_lyrics(read_file(file));
  } catch (const FormatError& error) {
    throw FileError(file, error.what());
  }
}

Song with_lyrics(Song song, Lyrics lyrics) {
  song.lyrics = std::move(lyrics);
  song::name_sections_by_words(song);
  if (is_timed(song.lyrics) && !song.options.excerpt.end && *song.lyrics.back().start > song.end) {
    song.warnings.push_back("the words go on until " + clock_time(*song.lyrics.back().start) +
                            ", after the recording's end: are they another version's?");
  }
  return song;
}

Song described(Song song, const fs::path& recording, const Tags& tags) {
  if (song.file.empty()) song.file = recording.filename().string();
  if (song.title.empty()) song.title = tags.title.empty() ? title_from_name(recording) : tags.title;
  if (song.artist.empty()) song.artist = tags.artist;
  if (!song.options.lyrics || !song.options.bars || !song.lyrics.empty()) return song;
  Lyrics lyrics;
  try {
    lyrics = lyrics_beside(recording, tags);
  } catch (const FileError& error) {
    song.warnings.push_back(std::string("without words: ") + error.what());
  } catch (const FormatError& error) {
    song.warnings.push_back(std::string("without the words in its tags: ") + error.what());
  }
  return lyrics.empty() ? std::move(song) : with_lyrics(std::move(song), std::move(lyrics));
}

}  // namespace chordcl
