#include <algorithm>
#include <array>

#include "chordcl/text.hpp"
#include "song/lyric_readers.hpp"

namespace chordcl::song {
namespace {

constexpr std::string_view kArrow = "-->";

/// The length of a subtitle's own markup at the start of `text`, or 0. Anything else that looks
/// like markup is the user's text.
std::size_t markup_length(std::string_view text) {
  constexpr std::array<std::string_view, 9> kTags{"i",    "b",    "u",    "c", "v",
                                                  "font", "lang", "ruby", "rt"};
  text = text.substr(0, 200);
  if (text.starts_with("{\\")) return text.find('}') + 1;
  if (!text.starts_with('<')) return 0;
  const std::size_t first = text.starts_with("</") ? 2 : 1;
  const std::string name = lower_case(text.substr(first, text.find_first_of(" .>") - first));
  return std::ranges::count(kTags, name) > 0 ? text.find('>') + 1 : 0;
}

std::string without_markup(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const std::size_t markup = markup_length(text);
    if (markup == 0) plain += text.front();
    text.remove_prefix(std::max<std::size_t>(markup, 1));
  }
  return plain;
}

void resolve_entities(std::string& text) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 8> kEntities{
      {{"&amp;", "&"},
       {"&lt;", "<"},
       {"&gt;", ">"},
       {"&nbsp;", " "},
       {"&quot;", "\""},
       {"&#39;", "'"},
       {"&lrm;", ""},
       {"&rlm;", ""}}};
  std::string plain;
  for (std::string_view rest = text; !rest.empty();) {
    const auto entity = std::ranges::find_if(
        kEntities, [&](const auto& any) { return rest.starts_with(any.first); });
    const bool found = entity != kEntities.end();
    plain += found ? entity->second : rest.substr(0, 1);
    rest.remove_prefix(found ? entity->first.size() : 1);
  }
  text = std::move(plain);
}

/// A start and an end, if the line is a cue's first.
std::optional<std::pair<double, double>> cue_times(std::string_view line, std::size_t index) {
  const std::size_t arrow = line.find(kArrow);
  const std::string_view first = trimmed(line.substr(0, arrow));
  if (arrow == line.npos || first.find_first_of("0123456789") != 0) return std::nullopt;
  const std::string_view rest = trimmed(line.substr(arrow + kArrow.size()));
  const std::optional start = parse_time(first);
  const std::optional end = parse_time(rest.substr(0, rest.find_first_of(" \t")));
  if (!start || !end) refuse_line(index, "expected times as in 00:01:05,200 --> 00:01:08,000");
  if (*end < *start) refuse_line(index, "the words end before they start");
  return std::pair(*start, *end);
}

}  // namespace

Lyrics read_subtitles(std::span<const std::string_view> lines) {
  Lyrics lyrics;
  for (std::size_t index = 0; index < lines.size(); ++index) {
    const std::optional times = cue_times(lines[index], index);
    if (!times) continue;
    const auto begins_cue = [&](std::size_t at) {
      return at < lines.size() && cue_times(lines[at], at);
    };
    const auto is_text = [&](std::size_t at) {
      if (at >= lines.size() || trimmed(lines[at]).empty() || begins_cue(at)) return false;
      // The next cue's number, where the blank line before it is missing.
      return !begins_cue(at + 1) || !parse_time(trimmed(lines[at]));
    };
    Lyrics cue;
    for (double start = times->first; is_text(index + 1); ++index) {
      LyricLine& line =
          cue.emplace_back(line_with_word_times(without_markup(lines[index + 1]), start));
      resolve_entities(line.text);
      for (TimedWord& word : line.words) resolve_entities(word.text);
      if (!line.words.empty()) start = line.words.back().start;
    }
    if (cue.empty()) continue;
    if (std::ranges::all_of(cue, [](const LyricLine& line) { return line.words.empty(); })) {
      share_time(cue, times->first, times->second);
    }
    cue.back().end = times->second;
    lyrics.insert(lyrics.end(), cue.begin(), cue.end());
  }
  return lyrics;
}

}  // namespace chordcl::song
