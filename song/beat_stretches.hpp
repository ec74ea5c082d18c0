#pragma once

#include <span>
#include <vector>

#include "song/beat_network.hpp"

/// Where one song ends and the next begins.
namespace chordcl::music {

/// What lies between the silences of at least `shortest_silence` frames, and those at either end.
std::vector<FrameRange> sounding_stretches(const Onsets& onsets, int shortest_silence);

/// Parts of `path`, a list of beats' frames: those without a long stretch of unlikely beats, cut
/// where one steady tempo gives way to another that is not its half, its double or a passing
/// cross-rhythm.
std::vector<std::span<const int>> steady_stretches(std::span<const int> path,
                                                   std::span<const BeatEvidence> evidence);

}  // namespace chordcl::music
