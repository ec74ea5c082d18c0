#pragma once

#include <optional>

#include "chordcl/music/chord.hpp"
#include "chordcl/music/fingering.hpp"

namespace chordcl::music {

/// The shape that players learn for `chord`, if there is one: an open chord, or else the movable
/// shape that lies lowest on the neck.
std::optional<Fingering> familiar_shape(const Chord& chord, Fretted instrument);

}  // namespace chordcl::music
