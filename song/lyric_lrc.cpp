#include <algorithm>

#include "chordcl/text.hpp"
#include "song/lyric_readers.hpp"

namespace chordcl::song {
namespace {

/// For a last line that others share its time with.
constexpr double kUsualLineSeconds = 4;

/// Takes "[...]" off the front of `line`.
std::optional<std::string_view> take_tag(std::string_view& line) {
  const std::string_view rest = trimmed(line);
  const std::size_t close = rest.find(']');
  if (!rest.starts_with('[') || close == rest.npos) return std::nullopt;
  line = {rest.data() + close + 1, line.data() + line.size()};
  return rest.substr(1, close - 1);
}

/// As in "[ar:Artist]".
bool is_header(std::string_view tag) {
  const std::size_t colon = tag.find(':');
  return colon != tag.npos && colon > 0 && (tag[0] < '0' || tag[0] > '9');
}

/// Milliseconds by which the words come sooner.
double read_offset(std::string_view value, std::size_t line) {
  value = trimmed(value);
  const bool is_negative = value.starts_with('-');
  if (is_negative || value.starts_with('+')) value.remove_prefix(1);
  const std::optional size = value.empty() ? 0 : parse_time(value);
  if (!size) refuse_line(line, "the offset is not a number of milliseconds");
  return (is_negative ? -*size : *size) / 1000;
}

LyricLine moved(LyricLine line, double seconds) {
  const auto move = [&](double& time) { time = std::max(time + seconds, 0.); };
  move(*line.start);
  if (line.end) move(*line.end);
  for (TimedWord& word : line.words) {
    move(word.start);
    if (word.end) move(*word.end);
  }
  return line;
}

/// A line's times, its text, and the lines without a time that follow it.
struct Entry {
  std::vector<double> times;
  std::vector<std::string_view> texts;
};

}  // namespace

std::optional<double> lyric_time(std::string_view text) {
  std::string digits(trimmed(text));
  const auto colons = std::ranges::count(digits, ':');
  if (colons == 2 && digits.find_first_of(".,") == digits.npos) digits[digits.rfind(':')] = '.';
  return colons > 0 ? parse_time(digits) : std::nullopt;
}

LyricLine line_with_word_times(std::string_view text, double start) {
  constexpr std::size_t kLongestStamp = 16;
  LyricLine line{start, {}, "", {{start, {}, ""}}};
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::string_view rest = text.substr(at, kLongestStamp);
    const std::size_t close = rest[0] == '<'   ? rest.find('>')
                              : rest[0] == '[' ? rest.find(']')
                                               : rest.npos;
    if (const auto time =
            close == rest.npos ? std::nullopt : lyric_time(rest.substr(1, close - 1))) {
      line.words.push_back({*time, {}, ""});
      at += close;
    } else {
      line.words.back().text += text[at];
    }
  }
  // A time without a word ends the word before it.
  for (std::size_t word = 1; word < line.words.size(); ++word) {
    if (trimmed(line.words[word].text).empty()) line.words[word - 1].end = line.words[word].start;
  }
  if (trimmed(line.words.back().text).empty() && line.words.size() > 1)
    line.end = line.words.back().start;
  if (line.words.size() == (line.end ? 2 : 1)) {
    line.text = std::move(line.words.front().text);
    line.words.clear();
  }
  return line;
}

void share_time(std::span<LyricLine> lines, double start, double end) {
  double letters = 1e-9;
  for (const LyricLine& line : lines) letters += static_cast<double>(line.text.size());
  const double pace = (end - start) / letters;
  for (LyricLine& line : lines) {
    line.start = start;
    line.end = start += pace * static_cast<double>(line.text.size());
  }
  lines.back().end = end;
}

Lyrics read_lrc(std::span<const std::string_view> lines) {
  std::vector<Entry> entries;
  std::vector<double> starts;
  double offset = 0;
  for (std::size_t index = 0; index < lines.size(); ++index) {
    std::string_view text = lines[index];
    std::vector<double> times;
    for (std::string_view rest = text; const std::optional tag = take_tag(rest); text = rest) {
      if (const std::optional time = lyric_time(*tag)) {
        times.push_back(*time);
      } else if (tag->find(':') == tag->npos || !times.empty()) {
        break;
      } else if (!is_header(*tag)) {
        refuse_line(index, "[" + std::string(*tag) + "] is not a time such as [01:05.20]");
      } else if (lower_case(*tag).starts_with("offset:")) {
        offset = read_offset(tag->substr(tag->find(':') + 1), index);
      }
    }
    starts.insert(starts.end(), times.begin(), times.end());
    if (!times.empty()) {
      entries.push_back({std::move(times), {text}});
    } else if (!entries.empty() && !trimmed(text).empty() && !take_tag(text)) {
      entries.back().texts.push_back(text);
    }
  }
  std::ranges::sort(starts);

  Lyrics lyrics;
  std::size_t letters = 0;
  for (const auto& [times, texts] : entries) {
    Lyrics group;
    for (const std::string_view text : texts) group.push_back(line_with_word_times(text, times[0]));
    for (const double time : times) {
      for (const std::string_view text : texts) letters += text.size() + sizeof "[00:00]";
      check_lyrics_size(letters);
      for (const LyricLine& line : group) lyrics.push_back(moved(line, time - times[0]));
      if (group.size() == 1 || !group.front().words.empty()) continue;
      const auto next = std::ranges::upper_bound(starts, time);
      share_time(std::span(lyrics).last(group.size()), time,
                 next != starts.end()
                     ? *next
                     : time + kUsualLineSeconds * static_cast<double>(group.size()));
    }
  }
  for (LyricLine& line : lyrics) line = moved(std::move(line), -offset);
  return lyrics;
}

}  // namespace chordcl::song
