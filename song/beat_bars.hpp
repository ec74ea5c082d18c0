#pragma once

#include <optional>
#include <span>
#include <vector>

#include "chordcl/music/rhythm.hpp"
#include "song/beat_network.hpp"

namespace chordcl::music {

struct BarPlace {
  Metre metre = Metre::FourFour;
  /// From 1.
  int position = 1;
};

/// Groups beats into bars, given the evidence at each. A bar is cut short only where the downbeats
/// clearly move, and the metre changes only for many bars.
std::vector<BarPlace> group_into_bars(std::span<const BeatEvidence> beats,
                                      std::optional<Metre> metre);

}  // namespace chordcl::music
