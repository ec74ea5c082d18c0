#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "chordcl/music/compare.hpp"

// From a file's rows to chords that follow each other: for `parse_corrections`, and for scoring.

namespace chordcl::formats {

/// The chords of a file that is to be scored: in order, with the file's gaps, and none if all last
/// no time. If the file gives no last end, that is `end` or else a guess. Throws `FormatError`.
std::vector<music::TimedLabel> parse_scored_chords(std::string_view text,
                                                   std::optional<double> end = {});

}  // namespace chordcl::formats
