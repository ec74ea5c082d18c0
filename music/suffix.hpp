#pragma once

#include <string>
#include <string_view>

#include "chordcl/music/naming.hpp"
#include "music/degrees.hpp"

// What follows the root of a lead-sheet symbol, up to the bass: "m7", "6/9", "7(b9,#11)".

namespace chordcl::music {

/// Removes as much of it from the front of `text` as makes sense. `text` has only plain signs.
/// Throws `std::invalid_argument` with the cause.
Degrees take_suffix(std::string_view& text);

/// It has no comma or blank, so that every format can hold it.
std::string suffix(Degrees degrees, Notation notation = Notation::Letters);

}  // namespace chordcl::music
