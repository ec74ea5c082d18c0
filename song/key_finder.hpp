#pragma once

#include <array>
#include <span>
#include <vector>

#include "chordcl/music/key.hpp"
#include "chordcl/music/timed_chord.hpp"
#include "song/key_cues.hpp"

namespace chordcl::song {

/// The major keys from C, then the minor keys.
using KeyScores = std::array<float, 2 * music::kPitchClasses>;

/// The network: the logarithm of each key's probability, from the cues of a whole passage.
KeyScores score_keys(const form::Matrix& cues);

/// The keys that `harmonies` pass through, without gaps from `start` to `end`. Empty when the
/// evidence is thin.
std::vector<music::TimedKey> keys_of(std::span<const Harmony> harmonies, double start, double end);

}  // namespace chordcl::song

namespace chordcl::music {

/// From chords alone.
std::vector<TimedKey> estimate_keys(std::span<const TimedChord> chords);

}  // namespace chordcl::music
