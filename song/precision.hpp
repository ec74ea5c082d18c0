#pragma once

#include <cmath>

#include "chordcl/song.hpp"

namespace chordcl {

inline double rounded(double value, int decimals) {
  const double scale = std::pow(10, decimals);
  return std::round(value * scale) / scale;
}

namespace song {

/// Drops the digits that a song's JSON does not have.
void round_as_saved(Song& song);

}  // namespace song
}  // namespace chordcl
