#pragma once

#include "chordcl/music/chord_index.hpp"

namespace chordcl::music {

/// The sum of `shares`, which go by `chord_index`, over all chords with the root and triad of
/// `chord`.
template <typename Shares>
double triad_share(const Shares& shares, const Chord& chord) {
  if (chord.is_none()) return shares[kNoChordIndex];
  double sum = 0;
  for (int index = 0; index < kQualities; ++index) {
    const auto quality = static_cast<Quality>(index);
    if (triad(quality) == triad(chord.quality)) sum += shares[chord_index({chord.root, quality})];
  }
  return sum;
}

}  // namespace chordcl::music
