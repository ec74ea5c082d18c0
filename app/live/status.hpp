#pragma once

#include <deque>
#include <optional>
#include <string>

#include "app/live/follower.hpp"
#include "engine/analysis.hpp"
#include "music/display.hpp"
#include "music/key.hpp"

namespace chordcl::live {

/// Everything that is shown. Pitches are as they sound after `display`'s transposition.
struct Status {
  std::string input;
  music::Display display;
  /// Seconds of audio so far.
  double time = 0;
  Reading reading;
  /// The latest chords, oldest first, and the key that they suggest.
  std::deque<music::TimedChord> recent;
  std::optional<music::Key> key;
  engine::Chroma chroma{};
  double tuning_cents = 0;
  /// The input's recent peak, where 1 is full scale, and when it last clipped.
  float level = 0;
  std::optional<double> clipped_at;
  int overruns = 0;

  /// Takes in a frame and what was made of it. Returns whether the chord or the note changed.
  bool update(const engine::LiveFrame& frame, const Reading& heard);
  /// Takes in the peak of the next `seconds` of input.
  void meter(float peak, double seconds);

  [[nodiscard]] std::string name(const music::Chord& chord) const;
  /// The name of the chord or the note being played.
  [[nodiscard]] std::string headline() const;
  [[nodiscard]] bool is_clipping() const;
};

}  // namespace chordcl::live
