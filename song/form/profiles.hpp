#pragma once

#include <span>
#include <vector>

#include "chordcl/music/bars.hpp"
#include "chordcl/song.hpp"
#include "song/form/matrix.hpp"

namespace chordcl::form {

/// What each bar sounds like, a row a bar. Without evidence, all bars have one groove and timbre.
struct Profiles {
  static constexpr int kQuarters = 4;

  /// For each quarter of the bar, 12 notes and then 12 basses.
  Matrix harmony;
  /// For each eighth of the bar, its share of each band's onsets.
  Matrix groove;
  /// The logarithm of each band's onset strength.
  Matrix timbre;
  /// The mean over the bands, against the piece's mean and spread.
  std::vector<float> level;
};

Profiles profiles_of(const Song& song, std::span<const music::Bar> bars);

/// Moves a row of `Profiles::harmony` down.
void transpose_down(std::span<float> harmony, int semitones);

}  // namespace chordcl::form
