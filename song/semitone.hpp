#pragma once

#include <cstddef>
#include <map>
#include <vector>

#include "chordcl/song.hpp"
#include "song/evidence.hpp"

namespace chordcl::song {

/// The tuning that each stretch of a recording was heard at. A jump starts a new stretch.
class Tunings {
 public:
  struct Stretch {
    int first_frame = 0;
    int frames = 0;
    /// How many frames had each tuning, in tenths of a cent.
    std::map<long, int> counts = {};

    [[nodiscard]] double cents() const;
  };

  /// Takes each frame in turn.
  void add(float cents);

  /// That of most of the recording, as it was heard.
  [[nodiscard]] double hertz() const;
  /// Far from A440 there are two readings, a semitone apart. Moves the chords, the frames and the
  /// evidence to the likelier one, and sets the song's tunings.
  void choose_semitone(Song& song, Evidence& evidence) const;

 private:
  /// The stretches that are tuned alike but for whole semitones; the longest first in both orders.
  [[nodiscard]] std::vector<std::vector<const Stretch*>> alike() const;

  std::vector<Stretch> stretches_;
  float last_cents_ = 0;
  int frames_ = 0;
};

}  // namespace chordcl::song
