#pragma once

#include <array>
#include <span>
#include <vector>

#include "music/rhythm.hpp"

namespace chordcl::music {

/// What the beat network makes of one frame of onsets, having heard 11 s either way.
struct BeatEvidence {
  /// Probabilities.
  float beat = 0;
  float downbeat = 0;
  /// Logits, in the order of `Metre`.
  std::array<float, kMetres> metre{};
};

/// One value for each frame from `first` to before `last`; the network hears no other frames. It is
/// that of training/beattrain/network.py.
std::vector<BeatEvidence> beat_evidence(const Onsets& onsets, std::span<const TimedChord> chords,
                                        int first, int last);

}  // namespace chordcl::music
