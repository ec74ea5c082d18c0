#include "tests/dsp/rig.hpp"

namespace chordcl::test {
namespace {

/// kernels/tuning.cl with exact functions.
std::array<double, 2> reference_vote(const std::vector<double>& bins) {
  double cosines = 0, sines = 0, total = 2;
  for (int bin = 48; bin < 48 + 384; ++bin) {
    const double below = bins[bin - 1], peak = bins[bin], above = bins[bin + 1];
    total += std::sqrt(peak);
    if (peak <= below || peak < above) continue;
    const double hertz =
        (bin + 2 * (above - below) / (below + 2 * peak + above)) * dsp::kSampleRate / 4096;
    const double angle = 2 * std::numbers::pi * 12 * std::log2(hertz / 440);
    const double weight = std::sqrt(std::max(0., peak - bins[bin - 3] - bins[bin + 3]));
    cosines += weight * std::cos(angle);
    sines += weight * std::sin(angle);
  }
  return {cosines / total, sines / total};
}

Samples joined(Samples first, const Samples& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

}  // namespace

TEST_CASE("the tuning is the circular mean of fading votes") {
  OneBlock run(load_model(dsp::file_weights()), {.tuning_look_ahead = 20}, music_clip());
  const auto bass = run.rows(run.chain.spectrum.bass, dsp::kFftBins);
  const std::vector infos = download(run.tape, run.tape.infos);
  constexpr int kFrame = 51;
  double x = 0.02, y = 0;
  for (int voter = 0; voter <= kFrame + 20; voter += 2) {
    const auto [cosine, sine] = reference_vote(bass[voter]);
    // The kernel's sine is within 0.002, and the weights sum to less than 1.
    CHECK(std::hypot(infos[voter].vote[0] - cosine, infos[voter].vote[1] - sine) < 1e-3);
    const double weight = 1 - std::max(kFrame - voter, 0) / static_cast<double>(dsp::kTuningMemory);
    x += weight * cosine;
    y += weight * sine;
  }
  CHECK(infos[kFrame].cents == Approx(std::atan2(y, x) * 50 / std::numbers::pi).margin(0.1));
}

TEST_CASE("a detuned chord is placed within a cent from its first frame") {
  const double cents = GENERATE(-41., -12., 0., 7., 33.);
  const Recording recording = record(load_model(dsp::file_weights()), {}, triad(4, cents));
  CHECK(recording.scores.front().cents == Approx(cents).margin(1));
  CHECK(recording.scores.back().cents == Approx(cents).margin(1));
}

TEST_CASE("a tuning that drifts past 50 cents keeps its side") {
  const double side = GENERATE(-1., 1.);
  const Samples clip = joined(triad(15, 46 * side), triad(40, 54 * side));
  const Recording recording = record(load_model(dsp::file_weights()), {.block_frames = 50}, clip);
  const auto nearest =
      std::ranges::min(recording.scores, {}, [&](const auto& frame) { return frame.cents * side; });
  CHECK(nearest.cents * side > 45);
  CHECK(recording.scores.back().cents * side > 52);
}

TEST_CASE("a new song starts its own tuning, on its own side of A440") {
  const Samples clip = joined(triad(40, 20), triad(20, -45));
  const Recording recording = record(load_model(dsp::file_weights()), {}, clip);
  const auto cents_at = [&](int seconds) {
    return recording.scores[seconds * dsp::kSampleRate / dsp::kHop].cents;
  };
  CHECK(cents_at(38) == Approx(20).margin(2));
  CHECK(cents_at(42) == Approx(-45).margin(2));
  CHECK(cents_at(59) == Approx(-45).margin(2));
}

TEST_CASE("silence is at A440, and a given tuning overrides the estimate") {
  const Model model = load_model(dsp::file_weights());
  CHECK(record(model, {}, Samples(30000)).scores.back().cents == 0);
  CHECK(record(model, {.cents = -101}, triad(2, 20)).scores.back().cents == -101);
}

}  // namespace chordcl::test
