#include "dsp/fft.hpp"

#include <cmath>
#include <numbers>

#include "chordcl/errors.hpp"
#include "dsp/opencl/clfft.hpp"

namespace chordcl::dsp {
namespace {

class FusedFft final : public Fft {
 public:
  explicit FusedFft(Tape& tape)
      : tape_(tape),
        window_(tape.device, tape.loaded.model["window"]),
        tables_(tape.device, fft_tables()),
        kernel_(tape.device, "fft") {}

  void run(const Frames& frames, Band band, const Buffer<Place>& places,
           const Buffer<float>& signal, const Buffer<float>& magnitudes) override {
    tape_.record(kFftCost, frames.count,
                 kernel_.launch(*tape_.queue, frames.count, frames, band, places, signal, window_,
                                tables_, magnitudes));
  }

 private:
  Tape& tape_;
  Buffer<float> window_;
  Buffer<float> tables_;
  device::Kernel<Frames, Band, Buffer<Place>, Buffer<float>, Buffer<float>, Buffer<float>,
                 Buffer<float>>
      kernel_;
};

}  // namespace

std::unique_ptr<Fft> make_fft(Tape& tape) {
  if (!tape.loaded.variant.clfft) return std::make_unique<FusedFft>(tape);
#ifdef CHORDCL_CLFFT
  return make_clfft(tape);
#else
  throw DeviceError("this build has no clFFT");
#endif
}

std::vector<float> fft_tables() {
  std::vector<float> tables(3 * kFftSize + kFftBins);
  const auto set_turn = [&](int table, int index, double turns) {
    tables[table * kFftSize + index] = static_cast<float>(std::cos(2 * std::numbers::pi * turns));
    tables[table * kFftSize + kFftBins + index] =
        static_cast<float>(-std::sin(2 * std::numbers::pi * turns));
  };
  for (int index = 0; index < kFftBins; ++index) {
    const int first_pass = index / 64 * (index % 64);
    const int second_pass = index / 8 * (index % 8);
    set_turn(0, index, first_pass / 512.);
    set_turn(1, index, second_pass / 64.);
    set_turn(2, index, index / 1024.);
    // The Hann window of the onsets.
    tables[3 * kFftSize + index] =
        static_cast<float>(std::pow(std::sin(std::numbers::pi * index / kFftBins), 2));
  }
  return tables;
}

}  // namespace chordcl::dsp
