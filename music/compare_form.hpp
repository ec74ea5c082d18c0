#pragma once

#include <optional>
#include <span>
#include <vector>

#include "chordcl/music/key.hpp"
#include "chordcl/music/section.hpp"

// Measures of beats, keys and sections, from 0 to 1, as mir_eval defines them. Times are in order.

namespace chordcl::music {

/// The F-measure of times that pair up within `window` seconds.
double hit_rate(std::span<const double> reference, std::span<const double> estimate, double window);

struct BeatScores {
  double f_measure = 0;
  /// The share of beats that are right in place and in spacing.
  double at_correct_level = 0;
  /// The same at the best of double tempo, half tempo and the off-beats too.
  double at_any_level = 0;
};

/// Beats in the first five seconds do not count.
BeatScores compare_beats(std::span<const double> reference, std::span<const double> estimate);

/// A key of a file that is scored: a mode may be neither major nor minor, and "X" has no tonic.
struct ScoredKey {
  std::optional<int> tonic = {};
  std::optional<Mode> mode = {};

  bool operator==(const ScoredKey&) const = default;
};

/// 1 for the same key, and less for the key a fifth above, the relative and the parallel.
double compare_keys(ScoredKey reference, ScoredKey estimate);

struct SectionScores {
  /// The hit rates of the boundaries, without the two ends, within 0.5 s and 3 s.
  double close_boundaries = 0;
  double rough_boundaries = 0;
  /// The F-measure of the pairs of moments that have one label.
  double pairwise = 0;
};

/// `reference` must not be empty.
SectionScores compare_sections(std::span<const Section> reference,
                               std::span<const Section> estimate);

}  // namespace chordcl::music
