#pragma once

#include <optional>
#include <span>
#include <vector>

#include "song/beat_network.hpp"

namespace chordcl::music {

struct Barring {
  Metre metre = Metre::FourFour;
  /// Of each beat in its bar, from 1.
  std::vector<int> positions;
};

/// Groups beats into bars, given the evidence at each. A bar is cut short only where the downbeats
/// clearly move.
Barring group_into_bars(std::span<const BeatEvidence> beats, std::optional<Metre> metre);

}  // namespace chordcl::music
