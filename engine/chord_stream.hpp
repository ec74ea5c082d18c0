#pragma once

#include <memory>
#include <span>
#include <vector>

#include "engine/analysis.hpp"
#include "engine/devices.hpp"

namespace chordcl::engine {

/// File analysis for samples that the caller has: the same chords, however the samples are split.
/// The model looks ahead, so a chord is final some 30 s of audio after its end.
/// Used by one thread at a time; memory does not grow while chords are taken.
class ChordStream {
 public:
  /// Starts the device and builds the kernels.
  explicit ChordStream(const AnalysisOptions& options = {}, const DeviceOptions& device = {});
  ChordStream(const ChordStream&) = delete;
  ChordStream& operator=(const ChordStream&) = delete;
  ~ChordStream();

  /// Any number of finite mono samples at `audio::kAnalysisRate`.
  void push(std::span<const float> samples);
  /// The chords that have become final since the last call.
  std::vector<music::TimedChord> take();
  /// Ends the recording. The result's chords are those not yet taken.
  Analysis finish();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace chordcl::engine
