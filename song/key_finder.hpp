#pragma once

#include <span>
#include <vector>

#include "chordcl/music/key.hpp"
#include "chordcl/music/timed_chord.hpp"

namespace chordcl::music {

/// The keys that `chords` pass through, without gaps. Empty when the evidence is thin.
std::vector<TimedKey> estimate_keys(std::span<const TimedChord> chords);

}  // namespace chordcl::music
