#pragma once

#include <string>
#include <string_view>

#include "chordcl/music/key.hpp"

namespace chordcl::music {

/// A Nashville number or a Roman numeral as a lead-sheet symbol: "Am7" for "6m7" or "vi7" in C.
/// Any other text is returned as it is. `text` has only plain signs.
std::string in_letters(std::string_view text, Key key);

}  // namespace chordcl::music
