#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "music/degrees.hpp"

// What follows the colon in Harte's syntax, up to the bass: "min7", "7(b9,*5)", "(1,5)".

namespace chordcl::music {

/// Removes it from the front of `text`, if it is there.
std::optional<Degrees> take_harte_quality(std::string_view& text);

/// Only with shorthands that mir_eval knows.
std::string harte_quality(Degrees degrees);

}  // namespace chordcl::music
