#include <algorithm>
#include <nlohmann/json.hpp>

#include "chordcl/errors.hpp"
#include "chordcl/text.hpp"
#include "song/lyric_readers.hpp"
#include "system/json_text.hpp"
#include "system/unicode.hpp"

namespace chordcl::song {
namespace {

using nlohmann::json;

/// Whisper writes sentences, or single words. A sung line ends at a pause or a full stop, and a
/// long one at a comma too, or before a capital, which is how Whisper begins a line of a song.
constexpr double kPauseSeconds = 0.8;
constexpr std::size_t kShortestLine = 20;
constexpr std::size_t kLongestLine = 60;

/// The start for 0 and the end for 1, as Whisper, Transformers and whisper.cpp write them.
std::optional<double> time_of(const json& item, int edge) {
  json time = item.value(edge == 0 ? "start" : "end", json());
  if (item.contains("timestamp")) time = item.at("timestamp").at(edge);
  if (item.contains("offsets"))
    time = item.at("offsets").at(edge == 0 ? "from" : "to").get<double>() / 1000;
  if (time.is_null()) return std::nullopt;
  return std::max(time.get<double>(), 0.);
}

std::string text_of(const json& item) { return item.at(item.contains("word") ? "word" : "text"); }

/// Whether a line of so many `letters` ends between `last` and the word `next`, sung at `start`.
bool ends_line(const TimedWord& last, std::size_t letters, std::string_view next, double start) {
  const auto has_capital = [](std::string_view word) {
    return word.size() > 1 && word[0] >= 'A' && word[0] <= 'Z' && word[1] != '\'';
  };
  const std::string_view word = trimmed(last.text);
  const bool is_short = letters < kShortestLine;
  const bool is_abbreviation = has_capital(word) && word.size() <= 4 && word.ends_with('.');
  const bool has_stop = word.find_last_of(is_short ? ".?!" : ".?!,") + 1 == word.size();
  const bool begins_anew = !is_short && has_capital(trimmed(next)) && !has_capital(word);
  return (has_stop && !is_abbreviation) || begins_anew || letters > kLongestLine ||
         start - last.end.value_or(start) > kPauseSeconds;
}

void add_words(const json& items, double start, Lyrics& lyrics) {
  // Whisper puts a blank before each word of a language that has blanks; other programs put none.
  const bool has_blanks =
      std::ranges::any_of(items, [&](const json& item) { return text_of(item).starts_with(' '); });
  std::size_t letters = 0;
  for (const json& item : items) {
    const std::string text = text_of(item);
    start = time_of(item, 0).value_or(start);
    if (letters > 0 && ends_line(lyrics.back().words.back(), letters, text, start)) letters = 0;
    if (letters == 0) lyrics.push_back({start, {}, ""});
    const bool is_wide = display_width(text) > std::ssize(system::characters_of(text));
    lyrics.back().words.push_back(
        {start, time_of(item, 1), has_blanks || is_wide ? text : " " + text});
    lyrics.back().end = time_of(item, 1);
    letters += text.size();
  }
}

Lyrics lines_of(const json& segments) {
  Lyrics lyrics;
  const auto is_one_word = [](const json& segment) {
    return !segment.contains("words") && trimmed(text_of(segment)).find(' ') == std::string::npos;
  };
  if (std::ranges::all_of(segments, is_one_word)) {
    add_words(segments, 0, lyrics);
    return lyrics;
  }
  for (const json& segment : segments) {
    if (const json words = segment.value("words", json()); !words.empty()) {
      add_words(words, time_of(segment, 0).value_or(0), lyrics);
    } else {
      lyrics.push_back({time_of(segment, 0), time_of(segment, 1), segment.at("text")});
    }
  }
  return lyrics;
}

}  // namespace

Lyrics read_whisper(std::string_view text) try {
  const json file = parse_json<json>(text);
  for (const char* list : {"segments", "chunks", "transcription", "words"}) {
    if (file.contains(list)) return lines_of(file.at(list));
  }
  throw FormatError("this JSON has no \"segments\", as Whisper's has");
} catch (const json::exception& error) {
  throw FormatError(std::string("not JSON as Whisper writes it: ") + error.what());
}

}  // namespace chordcl::song
