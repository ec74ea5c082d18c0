#pragma once

#include <map>
#include <vector>

#include "chordcl/song.hpp"
#include "song/follower.hpp"

namespace chordcl::live {

/// The chords of a whole session, moved back by the usual delay so that they fit its recording.
class Transcript {
 public:
  void add(const Frame& frame, const Reading& reading);

  /// Without gaps from 0 to `duration`.
  [[nodiscard]] Song song(double duration) const;

 private:
  std::vector<music::TimedChord> chords_{music::TimedChord{}};
  int frames_of_last_ = 0;
  /// How many frames with a chord had each tuning, in whole cents.
  std::map<long, int> tunings_;
};

}  // namespace chordcl::live
