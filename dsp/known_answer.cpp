#include "dsp/known_answer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>

#include "builtin/builtin.hpp"
#include "dsp/pipeline.hpp"

namespace chordcl::dsp {
namespace {

constexpr double kKnownCents = 17;
/// A minor, as MIDI notes.
constexpr std::array kKnownNotes{45, 52, 57, 60, 64};

/// Plucked twice, over noise that leaves no bin to rounding alone.
std::vector<float> known_chord() {
  std::vector<float> samples(3 * kSampleRate);
  std::minstd_rand random;
  for (std::size_t index = 0; index < samples.size(); ++index) {
    const double time = static_cast<double>(index) / kSampleRate;
    double sum = 0;
    for (const int note : kKnownNotes) {
      const double hertz = 440 * std::exp2((note - 69 + kKnownCents / 100) / 12);
      for (const int partial : {1, 2, 3}) {
        sum += std::sin(2 * std::numbers::pi * hertz * partial * time) / partial;
      }
    }
    const double noise = static_cast<double>(random()) / std::minstd_rand::max() - 0.5;
    samples[index] = static_cast<float>(0.1 * sum * std::exp(-std::fmod(time, 1.5)) + 0.01 * noise);
  }
  return samples;
}

struct Answer final : Listener {
  void on_scores(std::span<const FrameScores> rows) override {
    for (const FrameScores& row : rows) std::ranges::copy(row.values(), std::back_inserter(scores));
    frames.insert(frames.end(), rows.begin(), rows.end());
  }
  void on_onsets(std::span<const FrameOnsets> rows) override {
    for (const FrameOnsets& row : rows) onsets.insert(onsets.end(), row.begin(), row.end());
  }

  std::vector<FrameScores> frames;
  std::vector<float> scores;
  std::vector<float> onsets;
};

Answer answer_of(const std::shared_ptr<const LoadedModel>& loaded, std::span<const float> samples) {
  const auto answer = std::make_shared<Answer>();
  Pipeline pipeline(loaded, {.onsets = true});
  pipeline.begin(answer);
  pipeline.push(samples);
  pipeline.end();
  pipeline.drain();
  return *answer;
}

/// The largest difference, relative to the largest expected value.
float distance(std::span<const float> actual, std::span<const float> expected) {
  float error = 0, peak = 0;
  for (std::size_t index = 0; index < expected.size(); ++index) {
    error = std::max(error, std::abs(actual[index] - expected[index]));
    peak = std::max(peak, std::abs(expected[index]));
  }
  return error / peak;
}

}  // namespace

std::string check_known_answer(const ShippedModel& shipped,
                               const std::shared_ptr<const LoadedModel>& loaded) {
  const std::vector samples = known_chord();
  const Answer answer = answer_of(loaded, samples);
  const FrameScores& frame = answer.frames[2 * answer.frames.size() / 3];
  if (std::abs(frame.cents - kKnownCents) > 3) {
    return fmt::format("a test chord at {} cents was heard at {:.0f}", kKnownCents, frame.cents);
  }
  std::array<float, music::kPitchClasses> notes{};
  std::ranges::transform(frame.roots, notes.begin(), &FrameScores::Root::note);
  float weakest = INFINITY;
  for (const int note : kKnownNotes) weakest = std::min(weakest, notes[note % notes.size()]);
  if (std::ranges::count_if(notes, [&](float note) { return note >= weakest; }) != 3) {
    return "the notes of a test chord were misheard";
  }
  if (!builtin::exists()) return "";
  const Answer expected = answer_of(load_builtin(shipped), samples);
  const float error =
      std::max(distance(answer.scores, expected.scores), distance(answer.onsets, expected.onsets));
  // Half precision stays within a quarter of this.
  if (error < 0.02) return "";
  return fmt::format("the scores of a test chord are {:.0f}% off", 100 * error);
}

}  // namespace chordcl::dsp
