#pragma once

#include <optional>
#include <span>
#include <vector>

#include "chordcl/music/rhythm.hpp"
#include "chordcl/music/timed_chord.hpp"
#include "song/beat_network.hpp"

namespace chordcl::music {

struct HeardBeat {
  double time = 0;
  BeatEvidence evidence;
  /// Its onsets if nothing else sounds until the next beat, as with a metronome, or else 0.
  float click = 0;
};

struct BarPlace {
  Metre metre = Metre::FourFour;
  /// From 1.
  int position = 1;
};

/// Groups beats into bars, given the evidence at each and where the chords change. A bar is cut
/// short only where the downbeats clearly move, and the metre changes only for many bars.
std::vector<BarPlace> group_into_bars(std::span<const HeardBeat> beats,
                                      std::span<const TimedChord> chords,
                                      std::optional<Metre> metre);

}  // namespace chordcl::music
