#pragma once

#include <memory>

#include "dsp/tape.hpp"

namespace chordcl::dsp {

/// A frame's window starts at (position + offset) / decimation of its band's signal.
struct Band {
  std::int32_t offset;
  std::int32_t decimation;
};

inline constexpr Cost kFftCost{"fft", 2.5 * kFftSize * 10, 4 * (kFftSize + kFftBins)};

/// Windows a signal at each frame, and writes `kFftBins` magnitudes to the frame's row of a ring.
class Fft {
 public:
  virtual ~Fft() = default;
  virtual void run(const Frames& frames, Band band, const Buffer<Place>& places,
                   const Buffer<float>& signal, const Buffer<float>& magnitudes) = 0;
};

/// The fused kernel or clFFT, as the variant says.
std::unique_ptr<Fft> make_fft(Tape& tape);

/// The tables of kernels/radix8.cl, fft.cl and onsets.cl.
std::vector<float> fft_tables();

}  // namespace chordcl::dsp
