#pragma once

#include <span>
#include <vector>

#include "chordcl/music/timed_chord.hpp"
#include "song/beat_path.hpp"

/// Whether a song is counted at one tempo, at its half or at its double.
namespace chordcl::music {

/// The tempo that songs have whose chords last as long as these, in beats a minute.
double expected_tempo(std::span<const TimedChord> chords);

/// One song's beats, all on one level: a quiet verse may suggest half the chorus's tempo, but a
/// chart must count both alike. They stay within `spacing`.
std::vector<int> on_one_level(std::span<const int> path, std::span<const BeatEvidence> evidence,
                              BeatSpacing spacing, double expected);

}  // namespace chordcl::music
