#pragma once

#include "dsp/fft.hpp"
#include "dsp/tape.hpp"

namespace chordcl::dsp {

/// From samples to the compressed pitch spectrum.
class Spectrum {
 public:
  static constexpr int kRow = whole_panels(kPitches);

  /// Blocks have at most `block_samples`.
  Spectrum(Tape& tape, std::size_t block_samples);

  /// The samples before a frame's position that its windows need. A position is this plus a
  /// multiple of four, which puts the frame on the decimator's grid.
  static int reach_before(const Model& model);

  void decimate(const Buffer<float>& samples, std::size_t count);
  void transform(const Frames& frames, const Buffer<Place>& places, const Buffer<float>& samples);
  /// Moves the filters by each frame's tuning.
  void filter(const Frames& frames);
  void compress(const Frames& frames);

  Buffer<float> decimated;
  Buffer<float> bass;
  Buffer<float> treble;
  Buffer<float> pitches;
  Buffer<float> compressed;

 private:
  Tape& tape_;
  Buffer<float> low_pass_;
  Buffer<float> centres_;
  std::unique_ptr<Fft> fft_;
  device::Kernel<int, Buffer<float>, Buffer<float>, Buffer<float>> decimate_;
  device::Kernel<Frames, Buffer<FrameInfo>, Buffer<float>, Buffer<float>, Buffer<float>,
                 Buffer<float>>
      pitch_;
  device::Kernel<Frames, Buffer<FrameInfo>, int, Buffer<float>, Buffer<float>> compress_;
};

}  // namespace chordcl::dsp
