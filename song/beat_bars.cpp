#include "song/beat_bars.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <utility>

namespace chordcl::music {
namespace {

/// In log-probability, like the evidence.
constexpr float kShortBarCost = 18.0F;
/// The network's opinions on neighbouring beats are far from independent, so each counts less.
constexpr float kMetreOpinionWeight = 0.4F;
constexpr float kDownbeatDoubt = 0.05F;

struct ScoredBarring {
  Barring barring;
  float score = std::numeric_limits<float>::lowest();
};

float downbeat_log_odds(const BeatEvidence& at) {
  return std::log((at.downbeat + kDownbeatDoubt) /
                  (std::max(at.beat - at.downbeat, 0.0F) + kDownbeatDoubt));
}

/// Viterbi over the position in the bar, counted from 0.
ScoredBarring bars_in(Metre metre, std::span<const BeatEvidence> beats) {
  const int length = beats_per_bar(metre);
  std::vector<float> scores(length);
  // If a beat is a downbeat, the position of the one before.
  std::vector<int> bar_ends(beats.size());
  float opinion = 0;
  for (std::size_t beat = 0; beat < beats.size(); ++beat) {
    const auto leader = std::ranges::max_element(scores);
    const float cut_short = *leader - kShortBarCost;
    const bool whole = scores.back() >= cut_short;
    bar_ends[beat] = whole ? length - 1 : static_cast<int>(leader - scores.begin());
    const float downbeat = std::max(scores.back(), cut_short) + downbeat_log_odds(beats[beat]);
    std::shift_right(scores.begin(), scores.end(), 1);
    scores.front() = downbeat;
    opinion += beats[beat].metre.at(static_cast<std::size_t>(metre));
  }

  const auto best = std::ranges::max_element(scores);
  std::vector<int> positions(beats.size());
  int position = static_cast<int>(best - scores.begin());
  for (std::size_t beat = beats.size(); beat-- > 0;) {
    positions[beat] = position + 1;
    position = position > 0 ? position - 1 : bar_ends[beat];
  }
  return {{metre, std::move(positions)}, *best + kMetreOpinionWeight * opinion};
}

}  // namespace

Barring group_into_bars(std::span<const BeatEvidence> beats, std::optional<Metre> metre) {
  ScoredBarring best;
  for (const Metre candidate : {Metre::FourFour, Metre::ThreeFour, Metre::SixEight}) {
    if (metre.value_or(candidate) != candidate) continue;
    ScoredBarring scored = bars_in(candidate, beats);
    if (scored.score > best.score) best = std::move(scored);
  }
  return best.barring;
}

}  // namespace chordcl::music
