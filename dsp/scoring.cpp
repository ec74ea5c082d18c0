#include "dsp/scoring.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "dsp/matcher_constants.hpp"
#include "dsp/softmax.hpp"
#include "simd/wide_vectors.hpp"

namespace chordcl::dsp {
namespace {

using music::kPitchClasses;
using music::kQualities;
using music::Quality;
using music::Vocabulary;

float sigmoid(float logit) { return 1 / (1 + std::exp(-logit)); }

Quality nearest_inside(Quality quality, Vocabulary vocabulary) {
  if (vocabulary == Vocabulary::Full) return quality;
  if (vocabulary == Vocabulary::Sevenths) {
    if (quality == Quality::HalfDim7) return Quality::Min7;
    if (quality == Quality::Dom7 || quality == Quality::Maj7 || quality == Quality::Min7) {
      return quality;
    }
  }
  constexpr int kMinorThird = 3;
  return music::intervals(quality)[1] == kMinorThird ? Quality::Min : Quality::Maj;
}

std::vector<music::Chord> list_states(Vocabulary vocabulary) {
  std::vector<music::Chord> states;
  for (int index = 0; index < kQualities; ++index) {
    const auto quality = static_cast<Quality>(index);
    if (nearest_inside(quality, vocabulary) != quality) continue;
    for (const int bass : music::intervals(quality)) {
      for (int root = 0; root < kPitchClasses; ++root) states.push_back({root, quality, bass});
    }
  }
  states.emplace_back();
  return states;
}

}  // namespace

ChordValues chord_probabilities(const FrameScores& scores, Vocabulary vocabulary) {
  ChordValues values;
  for (int root = 0; root < kPitchClasses; ++root) {
    std::ranges::copy(scores.roots[root].qualities, &values[root * kQualities]);
  }
  values[kNoChordIndex] = scores.no_chord;
  softmax(values);
  for (int quality = 0; quality < kQualities; ++quality) {
    const auto nearest =
        static_cast<int>(nearest_inside(static_cast<Quality>(quality), vocabulary));
    for (int first = 0; nearest != quality && first < kNoChordIndex; first += kQualities) {
      values[first + nearest] += values[first + quality];
      values[first + quality] = 0;
    }
  }
  return values;
}

PitchValues bass_probabilities(const FrameScores& scores) {
  PitchValues basses;
  std::ranges::transform(scores.roots, basses.begin(), &FrameScores::Root::bass);
  softmax(basses);
  return basses;
}

PitchValues note_probabilities(const FrameScores& scores) {
  PitchValues notes;
  std::ranges::transform(scores.roots, notes.begin(), sigmoid, &FrameScores::Root::note);
  return notes;
}

float change_probability(const FrameScores& scores) { return sigmoid(scores.change); }

const std::vector<music::Chord>& matcher_states(Vocabulary vocabulary) {
  static const std::array kStates{list_states(Vocabulary::MajMin),
                                  list_states(Vocabulary::Sevenths), list_states(Vocabulary::Full)};
  return kStates.at(static_cast<std::size_t>(vocabulary));
}

CHORDCL_ALSO_FOR("avx2")
void score_states(const FrameScores& scores, const ChordValues& probabilities,
                  const ChordValues& priors, std::span<const music::Chord> states,
                  std::span<float> fits) {
  // Relative to the likeliest bass note, which "no chord" is granted. Twice round the circle, so
  // that root + interval needs no wrapping.
  float likeliest = scores.roots.front().bass;
  for (const FrameScores::Root& root : scores.roots) likeliest = std::max(likeliest, root.bass);
  std::array<float, 2 * kPitchClasses> basses;
  for (int pitch = 0; pitch < kPitchClasses; ++pitch) {
    basses[pitch] = basses[pitch + kPitchClasses] =
        kMatcher.bass_weight * (scores.roots[pitch].bass - likeliest);
  }

  ChordValues chords = probabilities;
  take_logs(chords);
  std::ranges::transform(chords, priors, chords.begin(), std::plus());
  // All are turned before any is read: a vector load would wait for scalar stores just before it.
  std::array<PitchValues, kQualities> by_quality;
  for (int quality = 0; quality < kQualities; ++quality) {
    for (int root = 0; root < kPitchClasses; ++root) {
      by_quality[quality][root] = chords[root * kQualities + quality];
    }
  }
  for (std::size_t first = 0; first + 1 < states.size(); first += kPitchClasses) {
    const music::Chord shape = states[first];
    const PitchValues& without_bass = by_quality[static_cast<int>(shape.quality)];
    const float cost = shape.bass == 0 ? 0 : kMatcher.inversion_cost;
#pragma omp simd
    for (int root = 0; root < kPitchClasses; ++root) {
      fits[first + root] = without_bass[root] + basses[root + shape.bass] - cost;
    }
  }
  fits.back() = chords[kNoChordIndex];
}

float change_penalty(const FrameScores& scores) {
  return std::max(kMatcher.least_penalty,
                  kMatcher.change_weight * (kMatcher.clear_change - scores.change));
}

}  // namespace chordcl::dsp
