#include "tests/dsp/rig.hpp"

namespace chordcl::test {
namespace {

using Row = std::vector<double>;
constexpr double kTurn = 2 * std::numbers::pi;

template <typename Signal>
double sample_at(const Signal& signal, long index) {
  return index >= 0 && index < std::ssize(signal) ? signal[index] : 0;
}

/// By the definition of the Fourier transform, for the window that starts at `start`.
template <typename Signal, typename Window>
Row magnitudes(const Signal& signal, long start, const Window& window) {
  const long size = std::ssize(window);
  Row cut(size), cosines(size), sines(size), result(size / 2);
  for (long n = 0; n < size; ++n) {
    cut[n] = window[n] * sample_at(signal, start + n);
    cosines[n] = std::cos(kTurn * n / size);
    sines[n] = std::sin(kTurn * n / size);
  }
  for (long bin = 0; bin < size / 2; ++bin) {
    double re = 0, im = 0;
    for (long n = 0; n < size; ++n) {
      re += cut[n] * cosines[bin * n % size];
      im += cut[n] * sines[bin * n % size];
    }
    result[bin] = std::hypot(re, im);
  }
  return result;
}

Row decimated(const Samples& samples, const std::vector<float>& filter) {
  Row result((samples.size() + filter.size()) / 4);
  for (long m = 0; m < std::ssize(result); ++m) {
    for (long k = 0; k < std::ssize(filter); ++k)
      result[m] += filter[k] * sample_at(samples, 4 * m - k);
  }
  return result;
}

void add_pitches(Row& pitches, const Row& bins, dsp::NoteRange notes, double rate, double cents) {
  for (int step = 0; step < 3 * notes.count; ++step) {
    const double note = notes.first + (step - 1) / 3. + cents / 100;
    const double centre = 440 * std::exp2((note - 69) / 12) * dsp::kFftSize / rate;
    const double half_width = std::max(1., centre * (std::exp2(1 / 36.) - 1));
    double sum = 0;
    for (int bin = 0; bin < dsp::kFftBins; ++bin) {
      sum += bins[bin] * std::max(0., 1 - std::abs(bin - centre) / half_width);
    }
    pitches.push_back(sum);
  }
}

void check_transforms(const Model& loaded, double tolerance) {
  const dsp::Model& model = loaded->model;
  const Samples clip = noise(7000, 1);
  const Row slow = decimated(clip, model["decimation_filter"]);
  OneBlock run(loaded, {.block_frames = 16}, clip);
  const auto bass = run.rows(run.chain.spectrum.bass, dsp::kFftBins);
  const auto treble = run.rows(run.chain.spectrum.treble, dsp::kFftBins);
  for (const int frame : {1, 4, run.frames - 1}) {
    const long position = frame * dsp::kHop;
    const long bass_start = (position + model.bass_end) / 4 - dsp::kFftSize;
    const long treble_start = position + model.treble_end - dsp::kFftSize;
    CHECK(relative_error(bass[frame], magnitudes(slow, bass_start, model["window"])) < tolerance);
    CHECK(relative_error(treble[frame], magnitudes(clip, treble_start, model["window"])) <
          tolerance);
  }
}

}  // namespace

TEST_CASE("the decimator is the model's filter at every fourth sample") {
  const Model loaded = load_model(dsp::file_weights());
  const Samples clip = noise(9001, 2);
  OneBlock run(loaded, {}, clip);
  const Row expected = decimated(clip, loaded->model["decimation_filter"]);
  const std::vector all = download(run.tape, run.chain.spectrum.decimated);
  const int first = (run.chain.layout.before - 63) / 4;
  CHECK(relative_error(std::span(all).subspan(first, expected.size()), expected) < 1e-6);
}

TEST_CASE("the FFT agrees with the definition, for centred and trailing windows") {
  check_transforms(load_model(dsp::file_weights()), 2e-6);
  check_transforms(load_model(dsp::live_weights()), 2e-6);
}

TEST_CASE("clFFT agrees with the definition", "[opencl]") {
  check_transforms(load_model(dsp::file_weights(), kHalfWithClfft), 2e-6);
}

TEST_CASE("the pitch filters follow the tuning, to its limits") {
  const double cents = GENERATE(0., 23.5, -209., 204.);
  OneBlock run(load_model(dsp::file_weights()), {.cents = cents}, noise(5000, 3));
  Row expected;
  add_pitches(expected, run.rows(run.chain.spectrum.bass, dsp::kFftBins)[2], dsp::kBassNotes,
              dsp::kSampleRate / 4., cents);
  add_pitches(expected, run.rows(run.chain.spectrum.treble, dsp::kFftBins)[2], dsp::kTrebleNotes,
              dsp::kSampleRate, cents);
  CHECK(relative_error(run.rows(run.chain.spectrum.pitches, dsp::kPitches)[2], expected) < 5e-5);
}

TEST_CASE("compression is relative to the level of the last 16 frames") {
  OneBlock run(load_model(dsp::file_weights()), {}, music_clip());
  const auto pitches = run.rows(run.chain.spectrum.pitches, dsp::kPitches);
  const auto actual = run.rows(run.chain.spectrum.compressed, dsp::kPitches);
  for (const int frame : {0, 7, 15, 16, 90}) {
    const int count = std::min(frame + 1, 16);
    double power = 0;
    for (int back = 0; back < count; ++back) {
      for (const double value : pitches[frame - back])
        power += value * value / dsp::kPitches / count;
    }
    Row expected = pitches[frame];
    for (double& value : expected) value = 0.5 * std::log1p(8 * value / (std::sqrt(power) + 2e-5));
    CHECK(relative_error(actual[frame], expected) < 2e-6);
  }
}

TEST_CASE("onset strengths are the rises of root magnitudes in eight bands") {
  const Samples clip = noise(3500, 4);
  const Recording recording = record(load_model(dsp::file_weights()), {.onsets = true}, clip);
  Row hann(512);
  for (int n = 0; n < 512; ++n) hann[n] = 0.5 - 0.5 * std::cos(kTurn * n / 512);
  constexpr std::array kStarts{0, 4, 8, 16, 32, 64, 128, 192, 256};
  Row before(256), actual, expected;
  for (const dsp::FrameOnsets& frame : recording.onsets)
    actual.insert(actual.end(), frame.begin(), frame.end());
  for (long centre = 0; centre < 4 * dsp::kHop; centre += dsp::kOnsetHop) {
    const Row now = magnitudes(clip, centre - 256, hann);
    for (int band = 0; band < 8; ++band) {
      double& sum = expected.emplace_back();
      for (int bin = kStarts[band]; bin < kStarts[band + 1]; ++bin) {
        sum += std::max(0., std::sqrt(now[bin]) - std::sqrt(before[bin]));
      }
    }
    before = now;
  }
  // The root magnifies the rounding that a silent window takes from the one that shares its FFT.
  CHECK(relative_error(actual, expected) < 1e-3);
}

}  // namespace chordcl::test
