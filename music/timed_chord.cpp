#include "chordcl/music/timed_chord.hpp"

namespace chordcl::music {

bool TimedChord::doubtful() const {
  constexpr double kDoubtfulBelow = 0.5;
  return !chord.is_none() && triad_confidence < kDoubtfulBelow;
}

}  // namespace chordcl::music
