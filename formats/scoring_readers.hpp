#pragma once

#include <string_view>
#include <vector>

#include "chordcl/music/rhythm.hpp"
#include "music/compare_form.hpp"

// The usual text files of beats, keys and sections. Each reader puts what it finds in order, and
// throws `std::runtime_error` with the line and the cause.

namespace chordcl::formats {

/// Lines of a time and perhaps a position in the bar, which is 0 where there is none.
std::vector<music::Beat> parse_beats(std::string_view text);

/// "G major", "Eb:min", "D other" or "X".
music::ScoredKey parse_scored_key(std::string_view text);

/// Lines of a start, an end and a label, or without the ends and with a last line for the end. The
/// labels come in small letters.
std::vector<music::Section> parse_sections(std::string_view text);

}  // namespace chordcl::formats
