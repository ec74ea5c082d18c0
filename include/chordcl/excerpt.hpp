#pragma once

#include <optional>

namespace chordcl {

/// A part of a recording, in seconds.
struct Excerpt {
  double start = 0;
  std::optional<double> end = {};
  /// Which of a file's sound tracks, counted from 1.
  std::optional<int> track = {};
};

}  // namespace chordcl
