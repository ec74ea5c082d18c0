#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace chordcl {

/// A word or a syllable with a time of its own.
struct TimedWord {
  double start = 0;
  /// Absent if it lasts until the next.
  std::optional<double> end;
  /// With the blank that follows it, if one does.
  std::string text;

  bool operator==(const TimedWord&) const = default;
};

/// Its text is the user's: UTF-8, and otherwise anything.
struct LyricLine {
  /// Either all of a song's lines have a start, or none has.
  std::optional<double> start;
  std::optional<double> end;
  /// Without times, an empty line parts two stanzas.
  std::string text;
  /// Empty unless the words have times. Joined, they are `text`.
  std::vector<TimedWord> words = {};

  bool operator==(const LyricLine&) const = default;
};

/// In the order that they are sung.
using Lyrics = std::vector<LyricLine>;

inline bool is_timed(const Lyrics& lyrics) { return !lyrics.empty() && lyrics.front().start; }

/// With single blanks, and timed lines in order; a blank one only ends the line before it. Throws
/// `FormatError` if some lines have a time and others none.
Lyrics tidied(Lyrics lyrics);

/// Reads LRC, SRT, WebVTT, Whisper's JSON or plain lines, in UTF-8. Throws `FormatError`.
Lyrics parse_lyrics(std::string_view text);

}  // namespace chordcl
