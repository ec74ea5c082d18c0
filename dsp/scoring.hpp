#pragma once

#include <array>
#include <span>
#include <vector>

#include "chordcl/music/chord_index.hpp"
#include "dsp/frames.hpp"

namespace chordcl::dsp {

using music::ChordValues;
using music::kNoChordIndex;
using PitchValues = std::array<float, music::kPitchClasses>;

/// A quality outside the vocabulary gives its share to the nearest one inside.
ChordValues chord_probabilities(const FrameScores& scores, music::Vocabulary vocabulary);
PitchValues bass_probabilities(const FrameScores& scores);
PitchValues note_probabilities(const FrameScores& scores);
float change_probability(const FrameScores& scores);

/// What the matcher chooses from: each chord of the vocabulary over each of its notes, as runs of
/// all twelve roots, and then "no chord".
const std::vector<music::Chord>& matcher_states(music::Vocabulary vocabulary);

/// Writes how well each of those states fits the frame.
void score_states(const FrameScores& scores, const ChordValues& probabilities,
                  const ChordValues& priors, std::span<const music::Chord> states,
                  std::span<float> fits);

/// What it costs to enter another state at this frame.
float change_penalty(const FrameScores& scores);

}  // namespace chordcl::dsp
