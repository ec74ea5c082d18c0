#pragma once

#include <span>
#include <vector>

#include "song/form/profiles.hpp"

namespace chordcl::form {

/// The bars from `first` up to `end`.
struct Stretch {
  int first = 0;
  int end = 0;

  [[nodiscard]] int bars() const { return end - first; }
  bool operator==(const Stretch&) const = default;
};

/// How alike each two bars are in one respect. Every piece is its own measure: 0 is usual for it
/// and 1 a standard deviation more, so the networks do not depend on the scale of the evidence.
struct Likeness {
  /// Distances are small or large against the mean squared one plus `least_distance`.
  Likeness(const Matrix& rows, float least_distance);

  /// The likeness of two rows at that squared distance.
  [[nodiscard]] float at_distance(float squared) const;

  Matrix bars;
  float usual_distance = 0;
  /// Of the values before they were made standard, which are from 0 to 1.
  float mean = 0;
  float spread = 1;
};

/// Bars that have one form. Time and memory grow with the square of their number.
struct Piece {
  Piece(const Song& whole, std::span<const music::Bar> its_bars);

  [[nodiscard]] int size() const { return static_cast<int>(bars.size()); }
  [[nodiscard]] double seconds(Stretch stretch) const {
    return bars[stretch.end - 1].end() - bars[stretch.first].start();
  }

  const Song& song;
  std::span<const music::Bar> bars;
  Profiles profiles;
  /// Bars in different keys are as alike as they sound, or as they would be in one key.
  Likeness harmony;
  Likeness groove;
  Likeness timbre;
};

}  // namespace chordcl::form
