#pragma once

#include <span>
#include <vector>

#include "song/beat_network.hpp"

namespace chordcl::music {

/// The frames between two beats: from 1 to 255.
struct BeatSpacing {
  int shortest = 0;
  int longest = 0;
};

/// The frames of the beats that best fit `evidence` at a tempo that changes little from beat to
/// beat. They run from the first frame to the last, and carry on steadily through rests.
std::vector<int> beat_path(std::span<const BeatEvidence> evidence, BeatSpacing spacing);

}  // namespace chordcl::music
