#pragma once

#include "dsp/lane.hpp"

namespace chordcl::dsp {

/// How strongly notes start, for finding beats.
class Onsets {
 public:
  /// The samples after a frame's position that it needs.
  static constexpr int kReachAfter = kHop;

  explicit Onsets(Lane& lane);
  void run(int frames, const Buffer<Place>& places, const Buffer<float>& samples);

  /// Those of the last launch.
  Buffer<FrameOnsets> strengths;

 private:
  Lane& lane_;
  Buffer<float> tables_;
  opencl::Kernel<Buffer<Place>, Buffer<float>, Buffer<float>, Buffer<FrameOnsets>> kernel_;
};

}  // namespace chordcl::dsp
