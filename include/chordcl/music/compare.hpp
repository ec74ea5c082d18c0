#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "chordcl/music/symbol.hpp"

namespace chordcl::music {

struct TimedLabel {
  double start = 0;
  double end = 0;
  Symbol label;
};

/// Seconds that were right, of those that a metric can judge.
struct Tally {
  double right = 0;
  double comparable = 0;

  [[nodiscard]] std::optional<double> percent() const;
};

/// The measures of the MIREX chord task, as mir_eval defines them.
inline constexpr auto kMetricNames = std::to_array<std::string_view>(
    {"root", "majmin", "majmin_inv", "thirds", "thirds_inv", "triads", "triads_inv", "sevenths",
     "sevenths_inv", "tetrads", "tetrads_inv", "mirex", "segmentation"});

struct Scores {
  /// In the order of `kMetricNames`.
  std::array<Tally, kMetricNames.size()> tallies;

  Scores& operator+=(const Scores& other);
};

/// `labels` cut, or padded with "no chord", to run from `start` to `end`.
std::vector<TimedLabel> fit_to_span(std::span<const TimedLabel> labels, double start, double end);

/// Scores `estimate` over the time that `reference` covers. Both are in order and without gaps, and
/// `reference` is not empty.
Scores compare(std::span<const TimedLabel> reference, std::span<const TimedLabel> estimate);

}  // namespace chordcl::music
