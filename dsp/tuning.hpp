#pragma once

#include "dsp/lane.hpp"

namespace chordcl::dsp {

/// The running tuning, which it leaves in the frames' facts.
class Tuning {
 public:
  explicit Tuning(Lane& lane);

  /// Also enters the frames' ages, which all later stages read.
  void vote(const Frames& frames, const Buffer<Place>& places, const Buffer<float>& bass);
  /// The frames of the look-ahead must have voted, as far as the clip goes.
  void estimate(const Frames& frames);

 private:
  Lane& lane_;
  /// Frames between votes.
  int stride_;
  opencl::Kernel<Frames, Buffer<Facts>, int, Buffer<Place>, Buffer<float>> votes_;
  opencl::Kernel<Frames, Buffer<Facts>, int, int, int> mean_;
  opencl::Kernel<Frames, Buffer<Facts>, float> hold_;
};

}  // namespace chordcl::dsp
