#pragma once

#include "dsp/tape.hpp"

namespace chordcl::dsp {

/// How strongly notes start, for finding beats.
class Onsets {
 public:
  /// The samples after a frame's position that it needs.
  static constexpr int kReachAfter = kHop;

  explicit Onsets(Tape& tape);
  void run(int frames, const Buffer<Place>& places, const Buffer<float>& samples);

  /// Those of the last launch.
  Buffer<FrameOnsets> strengths;

 private:
  Tape& tape_;
  Buffer<float> tables_;
  device::Kernel<Buffer<Place>, Buffer<float>, Buffer<float>, Buffer<FrameOnsets>> kernel_;
};

}  // namespace chordcl::dsp
