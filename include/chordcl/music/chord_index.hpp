#pragma once

#include <array>

#include "chordcl/music/chord.hpp"

// The order of the model's outputs: each root with each quality that it hears, then "no chord".

namespace chordcl::music {

inline constexpr int kNoChordIndex = kPitchClasses * kQualities;
using ChordValues = std::array<float, kNoChordIndex + 1>;

/// The bass makes no difference, and a quality without an output counts as its `core`.
inline int chord_index(const Chord& chord) {
  if (chord.is_none()) return kNoChordIndex;
  const Quality quality = chord.quality < Quality::Power ? chord.quality : core(chord.quality);
  return chord.root * kQualities + static_cast<int>(quality);
}

inline Chord chord_at(int index) {
  if (index == kNoChordIndex) return {};
  return {index / kQualities, static_cast<Quality>(index % kQualities)};
}

}  // namespace chordcl::music
