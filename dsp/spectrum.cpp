#include "dsp/spectrum.hpp"

#include <cmath>

namespace chordcl::dsp {
namespace {

/// As in kernels/decimate.cl.
constexpr int kDecimationTile = 1024;

/// In FFT bins, at A440.
std::vector<float> pitch_centres() {
  std::vector<float> centres;
  for (const auto& [notes, decimation] : {std::pair(kBassNotes, kDecimation), {kTrebleNotes, 1}}) {
    for (int step = 0; step < kPitchesPerNote * notes.count; ++step) {
      const double note = notes.first + (step - 1.) / kPitchesPerNote;
      const double hertz = 440 * std::exp2((note - 69) / 12);
      centres.push_back(static_cast<float>(hertz * decimation * kFftSize / kSampleRate));
    }
  }
  return centres;
}

}  // namespace

Spectrum::Spectrum(Tape& tape, std::size_t block_samples)
    : decimated(tape.device, block_samples / kDecimation),
      bass(tape.ring(kFftBins)),
      treble(tape.ring(kFftBins)),
      pitches(tape.ring(kRow)),
      compressed(tape.ring(kRow)),
      tape_(tape),
      low_pass_(tape.device, tape.loaded.model["decimation_filter"]),
      centres_(tape.device, pitch_centres()),
      fft_(make_fft(tape)),
      decimate_(tape.device, "decimate"),
      pitch_(tape.device, "pitch"),
      compress_(tape.device, "compress") {}

int Spectrum::reach_before(const Model& model) {
  const auto taps = static_cast<int>(model["decimation_filter"].size());
  return kDecimation * kFftSize - model.bass_end + taps - 1;
}

void Spectrum::decimate(const Buffer<float>& samples, std::size_t count) {
  const auto outputs = static_cast<int>((count - low_pass_.size()) / kDecimation + 1);
  const int groups = (outputs + kDecimationTile - 1) / kDecimationTile;
  tape_.record({"decimate", 2. * low_pass_.size(), 4 * (kDecimation + 1)}, outputs,
               decimate_.launch(*tape_.queue, groups, outputs, samples, low_pass_, decimated));
}

void Spectrum::transform(const Frames& frames, const Buffer<Place>& places,
                         const Buffer<float>& samples) {
  const Model& model = tape_.loaded.model;
  fft_->run(frames, {-reach_before(model), kDecimation}, places, decimated, bass);
  fft_->run(frames, {model.treble_end - kFftSize, 1}, places, samples, treble);
}

void Spectrum::filter(const Frames& frames) {
  // A filter covers five bins on average, each with a weight to find and a product to add.
  tape_.record({"pitch", kPitches * 5 * 5, 4 * (2 * kFftBins + kRow)}, frames.count,
               pitch_.launch(*tape_.queue, frames.count, frames, tape_.infos, centres_, bass,
                             treble, pitches));
}

void Spectrum::compress(const Frames& frames) {
  tape_.record({"compress", kRow * 15, 4 * 2 * kRow}, frames.count,
               compress_.launch(*tape_.queue, frames.count, frames, tape_.infos, tape_.stride,
                                pitches, compressed));
}

}  // namespace chordcl::dsp
