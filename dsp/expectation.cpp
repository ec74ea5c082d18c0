#include "dsp/expectation.hpp"

#include <cmath>

#include "dsp/matcher_constants.hpp"

namespace chordcl::dsp {
namespace {

/// The shares move too slowly to be worth their logarithms at every frame.
constexpr int kFramesPerUpdate = 16;

bool is_rare(int index) {
  using enum music::Quality;
  const music::Quality quality = music::chord_at(index).quality;
  return quality != Maj && quality != Min && quality != Dom7 && quality != Maj7 &&
         quality != Min7 && quality != Maj6 && quality != Min6;
}

}  // namespace

Expectation::Expectation() { update_scores(); }

void Expectation::hear(const ChordValues& probabilities) {
#pragma omp simd
  for (int index = 0; index < kNoChordIndex; ++index) {
    // The tiny term keeps the shares of unheard chords out of the slow subnormal range.
    shares_[index] += (probabilities[index] + 1e-9F - shares_[index]) / kMatcher.memory_frames;
  }
  if (++frames_since_update_ == kFramesPerUpdate) update_scores();
}

void Expectation::update_scores() {
  float total = kMatcher.least_share;
  float weighted = 0;
  for (int index = 0; index < kNoChordIndex; ++index) {
    const float familiarity =
        kMatcher.familiarity_weight * std::log1p(shares_[index] / kMatcher.least_share);
    scores_[index] = familiarity - (is_rare(index) ? kMatcher.rare_quality_cost : 0);
    total += shares_[index];
    weighted += shares_[index] * familiarity;
  }
  // As familiar as the usual chord: a long silence must not make the next chord harder to hear.
  scores_[kNoChordIndex] = weighted / total + kMatcher.no_chord_gain;
  frames_since_update_ = 0;
}

}  // namespace chordcl::dsp
