#pragma once

#include <functional>
#include <span>
#include <vector>

#include "chordcl/music/timed_chord.hpp"
#include "song/evidence.hpp"

namespace chordcl::song {

/// Values a frame.
inline constexpr int kBeatInputs = music::Onsets::kValues + 4;
inline constexpr int kBeatOutputs = 16;

/// Replaces each frame's inputs with its outputs, which begin with `BeatFrames::kLogits` logits.
using RunBeatNetwork = std::function<void(std::vector<float>& frames)>;

/// The network's inputs, as training/beats/ makes them: each band against its level around the
/// frame, how far the chroma moves, and peaks at new chords and new basses.
std::vector<float> beat_inputs(const Evidence& evidence, std::span<const music::TimedChord> chords,
                               music::FrameRange range);

/// Fills `Evidence::beats` from the rest. The network hears each stretch between silences alone.
void hear_beats(Evidence& evidence, std::span<const music::TimedChord> chords,
                const RunBeatNetwork& network);

}  // namespace chordcl::song
