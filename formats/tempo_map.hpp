#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace chordcl::formats {

/// A place in a score, and when it is played.
struct TickTime {
  std::int64_t tick = 0;
  double seconds = 0;
};

/// The corners of a line through the first of `beats` that passes within `tolerance` seconds of all
/// the others, with as few corners as are found. Each is on a beat's tick; the last on the last's.
std::vector<TickTime> fewest_tempi(std::span<const TickTime> beats, double tolerance);

}  // namespace chordcl::formats
