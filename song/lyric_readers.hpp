#pragma once

#include <span>
#include <string_view>

#include "chordcl/lyrics.hpp"

/// The readers behind `parse_lyrics`. Their lines may be out of order, and blank.
namespace chordcl::song {

/// Empty if no line has a time.
Lyrics read_lrc(std::span<const std::string_view> lines);
/// SRT and WebVTT.
Lyrics read_subtitles(std::span<const std::string_view> lines);
Lyrics read_whisper(std::string_view text);

/// Seconds from "1:05.2", "0:01:05,200" or "01:05:20", whose last field LRC counts in hundredths.
std::optional<double> lyric_time(std::string_view text);

/// A line whose text may have times in it, as in "<1:05.2> word", or between square brackets.
LyricLine line_with_word_times(std::string_view text, double start);

/// Gives lines that share one stretch of time each its part, by their length.
void share_time(std::span<LyricLine> lines, double start, double end);

/// Throws past the limit.
void check_lyrics_size(std::size_t bytes);

[[noreturn]] void refuse_line(std::size_t index, const std::string& cause);

}  // namespace chordcl::song
