#pragma once

#include <memory>
#include <span>
#include <vector>

#include "chordcl/devices.hpp"
#include "chordcl/song.hpp"

namespace chordcl {

/// Analyses samples that the caller has: the same song as from a file, however they are split.
/// Used by one thread at a time.
class SongStream {
 public:
  /// `sample_rate` is from 4,000 to 768,000 Hz, and `channels` from 1 to 64.
  SongStream(double sample_rate, int channels, const AnalysisOptions& options = {},
             const DeviceOptions& device = {});
  SongStream(SongStream&&) noexcept;
  SongStream& operator=(SongStream&&) noexcept;
  ~SongStream();

  /// Any number of whole frames, interleaved, with full scale at 1.
  void push(std::span<const float> samples);
  /// The chords that have become final since the last call. The model looks ahead, so that is some
  /// 30 s of audio after their end. Once this has been called, memory does not grow, and `finish`
  /// gives only the remaining chords, without keys or bars.
  std::vector<music::TimedChord> take();
  /// Ends the recording.
  Song finish();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// A whole recording in memory, as for `SongStream`.
Song analyse(std::span<const float> samples, double sample_rate, int channels,
             const AnalysisOptions& options = {}, const DeviceOptions& device = {});

}  // namespace chordcl
