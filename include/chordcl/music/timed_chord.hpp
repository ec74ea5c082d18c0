#pragma once

#include <vector>

#include "chordcl/music/chord.hpp"

namespace chordcl::music {

struct Candidate {
  Chord chord;
  /// The estimated share of the time that this chord is right, from 0 to 1.
  double confidence = 0;
};

/// Times are seconds from the start of the recording.
struct TimedChord {
  double start = 0;
  double end = 0;
  Chord chord;
  double confidence = 1;
  /// Other readings of the same stretch, likeliest first.
  std::vector<Candidate> alternatives = {};
  /// The same as `confidence` for its triad alone, whatever the seventh, the colour and the bass.
  double triad_confidence = confidence;

  /// Whether a chart marks it with "?".
  [[nodiscard]] bool doubtful() const;
};

}  // namespace chordcl::music
