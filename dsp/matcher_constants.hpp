#pragma once

namespace chordcl::dsp {

/// Everything about the matcher that is tuned. Scores are natural logarithms, summed over frames.
struct MatcherConstants {
  /// Beside the chord's own log-probability, which has weight 1.
  float bass_weight = 0.5F;
  float inversion_cost = 0.4F;
  /// Training plays diminished, augmented and suspended chords more often than musicians do.
  float rare_quality_cost = 1.5F;
  /// The network hears "no chord" less often than the model-labelled recordings have it.
  float no_chord_gain = 1;

  /// A chord that filled `share` of the remembered frames gains weight * log(1 + share / least).
  float familiarity_weight = 0.5F;
  float least_share = 0.02F;
  float memory_frames = 600;

  /// A change costs max(least_penalty, change_weight * (clear_change - the change logit)).
  float clear_change = -0.75F;
  float change_weight = 4;
  float least_penalty = 1;

  /// The confidences that a richer name needs, and the verdict that a chord has no third.
  double least_colour = 0.65;
  double least_power_chord = 0.85;
  /// Over a shorter chord, a passing note cannot be told from a colour.
  double least_colour_seconds = 0.6;

  int alternatives = 3;
};

inline constexpr MatcherConstants kMatcher;

}  // namespace chordcl::dsp
