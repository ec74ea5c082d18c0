#pragma once

#include <span>

#include "chordcl/music/timed_chord.hpp"

namespace chordcl::music {

/// The fret, from 0 to 7, at which a guitar's shapes for `chords` are easiest on average.
int easiest_capo(std::span<const TimedChord> chords);

}  // namespace chordcl::music
