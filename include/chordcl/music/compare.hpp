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

/// Seconds or files that were right, of those that a metric can judge.
struct Tally {
  double right = 0;
  double comparable = 0;

  [[nodiscard]] std::optional<double> percent() const;
  Tally& operator+=(const Tally& other);
};

/// The measures of the MIREX chord task, as mir_eval defines them.
inline constexpr auto kMetricNames = std::to_array<std::string_view>(
    {"root", "majmin", "majmin_inv", "thirds", "thirds_inv", "triads", "triads_inv", "sevenths",
     "sevenths_inv", "tetrads", "tetrads_inv", "mirex", "segmentation"});

struct Scores {
  /// In the order of `kMetricNames`.
  std::array<Tally, kMetricNames.size()> tallies;
};

/// Scores `estimate` over the time that `reference` covers, which must be some. Both are in order.
/// In a gap the chord before it goes on, but the gap's edges are boundaries.
Scores compare(std::span<const TimedLabel> reference, std::span<const TimedLabel> estimate);

}  // namespace chordcl::music
