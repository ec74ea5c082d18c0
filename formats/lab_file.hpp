#pragma once

#include <optional>
#include <string_view>

#include "chordcl/corrections.hpp"

// Both give the rows as the file has them: in its order, perhaps none, and with `end == start` for
// a chord that has only a time. They throw `std::runtime_error` with the place and the cause.

namespace chordcl::formats {

/// A table of times and chords, as people save it.
Corrections parse_lab(std::string_view text, std::optional<music::Key> key);

/// The first chord annotation of a JAMS file.
Corrections parse_jams(std::string_view text);

}  // namespace chordcl::formats
