#pragma once

#include <deque>
#include <vector>

#include "chordcl/music/timed_chord.hpp"
#include "dsp/expectation.hpp"
#include "dsp/scoring.hpp"
#include "dsp/viterbi.hpp"

namespace chordcl::dsp {

/// Turns one clip's scores into chords, and keeps only the frames that are not yet decided.
/// Only the full vocabulary names inversions and colours.
class Matcher {
 public:
  /// The first frame stands at `start`, in seconds.
  Matcher(music::Vocabulary vocabulary, double start);

  void push(const FrameScores& scores);
  /// The last chord lasts until `end`.
  void finish(double end);
  /// The chords that have ended since the last call.
  std::vector<music::TimedChord> take();
  /// The time in the middle of each chord since the last call whose third is a guess.
  std::vector<double> take_power_chords();

 private:
  struct Frame {
    ChordValues chords;
    PitchValues notes;
    float change;
  };

  void accept(const std::vector<int>& path);
  /// Where the network puts the change before the first undecided frame: in frames, from half-way
  /// between that frame and the one before.
  [[nodiscard]] double change_offset() const;
  /// Gives the open chord its colour, or notes that it has no third.
  void judge_notes();
  void close_chord(double end);

  music::Vocabulary vocabulary_;
  const std::vector<music::Chord>& states_;
  double start_;
  Expectation expectation_;
  Viterbi viterbi_;
  std::vector<float> fits_;
  std::deque<Frame> undecided_;
  float last_change_ = 0;
  int decided_ = 0;

  /// The chord that has not ended, and the sums of the probabilities over its frames.
  music::TimedChord open_;
  std::array<double, kNoChordIndex + 1> sums_{};
  PitchValues notes_{};
  int open_frames_ = 0;
  std::vector<music::TimedChord> closed_;
  std::vector<double> power_chords_;
};

}  // namespace chordcl::dsp
