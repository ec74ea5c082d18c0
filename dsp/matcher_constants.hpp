#pragma once

namespace chordcl::dsp {

/// Everything about the matcher that is tuned. Scores are natural logarithms, summed over frames.
struct MatcherConstants {
  /// Beside the chord's own log-probability, which has weight 1.
  float note_weight = 0.5F;
  float bass_weight = 0.3F;
  /// The odds of an inversion against root position. It scales the bass note's probability.
  float inversion_prior = 0.25F;
  /// Stands in for the bass note's probability in the score of "no chord".
  float no_chord_bass = 1.F / 12;

  /// A change costs max(least_penalty, penalty - change_weight * the network's change logit).
  float penalty = 3;
  float change_weight = 1;
  float least_penalty = 1;

  /// confidence = sigmoid(slope * logit(the chord's mean probability) + offset)
  double confidence_slope = 1;
  double confidence_offset = 0;
  int alternatives = 3;
};

inline constexpr MatcherConstants kMatcher;

}  // namespace chordcl::dsp
