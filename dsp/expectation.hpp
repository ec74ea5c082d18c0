#pragma once

#include "dsp/scoring.hpp"

namespace chordcl::dsp {

/// What to expect before a frame is heard. Music comes back to its chords, so those of the last
/// minute are favoured, and the qualities that few charts use are held back.
class Expectation {
 public:
  Expectation();

  void hear(const ChordValues& probabilities);
  /// Log-priors, up to a constant.
  [[nodiscard]] const ChordValues& scores() const { return scores_; }

 private:
  void update_scores();

  /// Each chord's fading share of the time.
  ChordValues shares_{};
  ChordValues scores_{};
  int frames_since_update_ = 0;
};

}  // namespace chordcl::dsp
