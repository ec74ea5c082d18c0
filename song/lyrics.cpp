#include "chordcl/lyrics.hpp"

#include <algorithm>

#include "chordcl/errors.hpp"
#include "chordcl/text.hpp"
#include "song/lyric_readers.hpp"

namespace chordcl {
namespace {

/// More than an opera's libretto with a time for each word.
constexpr std::size_t kLargestLyrics = 8 << 20;

/// Appends `text` with single blanks, and none at the start of `line`.
void append_tidily(std::string& line, std::string_view text) {
  constexpr std::string_view kNoBreakSpace = "\u00A0";
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool is_no_break = text.substr(at).starts_with(kNoBreakSpace);
    const char letter = is_no_break ? ' ' : text[at];
    at += is_no_break ? 1 : 0;
    const bool is_blank = letter == ' ' || letter == '\t' || letter == '\n' || letter == '\r';
    if (!is_blank || (!line.empty() && line.back() != ' ')) line += is_blank ? ' ' : letter;
  }
}

/// Leaves each word with letters first, and in the order of time.
void tidy(LyricLine& line) {
  const std::string given = std::move(line.text);
  line.text.clear();
  std::vector<TimedWord> words;
  for (const TimedWord& word : line.words) {
    if (!words.empty() && word.text.starts_with(' ')) append_tidily(words.back().text, " ");
    std::string text;
    append_tidily(text, word.text);
    if (text.empty()) continue;
    const double start = words.empty() ? word.start : std::max(word.start, words.back().start);
    words.push_back({start, word.end, std::move(text)});
  }
  for (const TimedWord& word : words) line.text += word.text;
  if (words.empty()) append_tidily(line.text, given);
  if (line.text.ends_with(' ')) {
    line.text.pop_back();
    if (!words.empty()) words.back().text.pop_back();
  }
  if (!words.empty()) line.start = words.front().start;
  line.words = std::move(words);
}

/// A blank line ends the one before it.
Lyrics in_order(Lyrics lines) {
  std::ranges::stable_sort(lines, {}, &LyricLine::start);
  Lyrics sung;
  for (LyricLine& line : lines) {
    if (!line.text.empty()) {
      sung.push_back(std::move(line));
    } else if (!sung.empty() && !sung.back().end && line.start > sung.back().start) {
      sung.back().end = line.start;
    }
  }
  return sung;
}

Lyrics stanzas(Lyrics lines) {
  const auto is_blank = [](const LyricLine& line) { return line.text.empty(); };
  const auto are_blank = [&](const auto& one, const auto& next) {
    return is_blank(one) && is_blank(next);
  };
  lines.erase(std::unique(lines.begin(), lines.end(), are_blank), lines.end());
  if (!lines.empty() && is_blank(lines.back())) lines.pop_back();
  if (!lines.empty() && is_blank(lines.front())) lines.erase(lines.begin());
  return lines;
}

Lyrics read_any(std::string_view text) {
  const std::vector<std::string_view> lines = split_lines(text);
  const std::size_t first = text.find_first_not_of(" \t\r\n\xEF\xBB\xBF");
  const std::size_t second = text.find_first_not_of(" \t\r\n", first + 1);
  if (second != text.npos && first != text.npos && text[first] == '{' && text[second] == '"')
    return song::read_whisper(text);
  if (Lyrics cues = song::read_subtitles(lines); !cues.empty()) return cues;
  if (Lyrics timed = song::read_lrc(lines); !timed.empty()) return timed;
  Lyrics plain;
  for (const std::string_view line : lines) plain.push_back({{}, {}, std::string(line)});
  return plain;
}

}  // namespace

Lyrics tidied(Lyrics lyrics) {
  const bool timed =
      std::ranges::any_of(lyrics, [](const auto& line) { return line.start.has_value(); });
  for (LyricLine& line : lyrics) {
    tidy(line);
    if (timed && !line.start) throw FormatError("these words have no time: " + line.text);
  }
  return timed ? in_order(std::move(lyrics)) : stanzas(std::move(lyrics));
}

Lyrics parse_lyrics(std::string_view text) {
  song::check_lyrics_size(text.size());
  require_utf8(text);
  return tidied(read_any(text));
}

void song::check_lyrics_size(std::size_t bytes) {
  if (bytes > kLargestLyrics) throw FormatError("larger than the limit of 8 MiB for lyrics");
}

void song::refuse_line(std::size_t index, const std::string& cause) {
  throw FormatError("line " + std::to_string(index + 1) + ": " + cause);
}

}  // namespace chordcl
