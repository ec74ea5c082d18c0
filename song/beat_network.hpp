#pragma once

#include <array>
#include <span>
#include <vector>

#include "chordcl/music/timed_chord.hpp"
#include "song/onsets.hpp"

namespace chordcl::music {

/// Frames of onsets a second, to the nearest whole one.
inline constexpr int kBeatFrameRate = 43;

/// From `first` to before `last`.
struct FrameRange {
  int first = 0;
  int last = 0;
};

/// The first of `Metre`, which the network tells apart.
inline constexpr int kMetres = 3;

/// What the beat network makes of one frame of onsets, having heard 11 s either way.
struct BeatEvidence {
  /// Probabilities.
  float beat = 0;
  float downbeat = 0;
  /// Logits, in the order of `Metre`.
  std::array<float, kMetres> metre{};
  /// The sum of the onsets that it heard there.
  float onset = 0;
};

/// One value for each frame from `first` to before `last`; the network hears no other frames. It is
/// that of training/beats/network.py.
std::vector<BeatEvidence> beat_evidence(const Onsets& onsets, std::span<const TimedChord> chords,
                                        int first, int last);

/// The centre of the evidence around a frame, which is finer than the frames.
double beat_centre(std::span<const BeatEvidence> evidence, int frame);

}  // namespace chordcl::music
