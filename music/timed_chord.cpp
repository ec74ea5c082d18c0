#include "chordcl/music/timed_chord.hpp"

namespace chordcl::music {

bool TimedChord::doubtful() const {
  // About a tenth of the beats of a band song.
  constexpr double kDoubtfulBelow = 0.7;
  return !chord.is_none() && triad_confidence < kDoubtfulBelow;
}

}  // namespace chordcl::music
