#pragma once

#include "dsp/tape.hpp"

namespace chordcl::dsp {

/// The running tuning, which it leaves in the frames' info.
class Tuning {
 public:
  explicit Tuning(Tape& tape);

  /// Also enters the frames' ages, which all later stages read.
  void vote(const Frames& frames, const Buffer<Place>& places, const Buffer<float>& bass);
  /// The frames of the look-ahead must have voted, as far as the clip goes.
  void estimate(const Frames& frames);

 private:
  Tape& tape_;
  /// Frames between votes.
  int stride_;
  device::Kernel<Frames, Buffer<FrameInfo>, int, Buffer<Place>, Buffer<float>> votes_;
  device::Kernel<Frames, Buffer<FrameInfo>, int, int, int> mean_;
  device::Kernel<Frames, Buffer<FrameInfo>, float> hold_;
};

}  // namespace chordcl::dsp
