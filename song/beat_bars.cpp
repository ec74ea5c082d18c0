#include "song/beat_bars.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>

namespace chordcl::music {
namespace {

/// In log-probability, like the evidence.
constexpr float kShortBarCost = 18.0F;
constexpr float kMetreChangeCost = 45.0F;
/// The other metres are often ways of writing the same music.
constexpr float kRespellingCost = 400.0F;
/// The network's opinions on neighbouring beats are far from independent, so each counts less.
constexpr float kMetreOpinionWeight = 0.4F;
constexpr float kDownbeatDoubt = 0.05F;

/// Each metre's positions, in order.
std::vector<BarPlace> bar_places(std::optional<Metre> given) {
  std::vector<BarPlace> places;
  for (int index = 0; index < (given ? 1 : kMetres); ++index) {
    const Metre metre = given.value_or(static_cast<Metre>(index));
    for (int position = 1; position <= beats_per_bar(metre); ++position) {
      places.push_back({metre, position});
    }
  }
  return places;
}

float cost_of_bar_line(BarPlace before, Metre after) {
  if (before.metre == after) return before.position < beats_per_bar(after) ? kShortBarCost : 0;
  const bool triple = before.metre == Metre::ThreeFour || after == Metre::ThreeFour;
  return triple ? kMetreChangeCost : kRespellingCost;
}

float support_for(BarPlace place, const BeatEvidence& at) {
  const auto metre = static_cast<std::size_t>(place.metre);
  const float opinion = metre < kMetres ? kMetreOpinionWeight * at.metre[metre] : 0;
  if (place.position > 1) return opinion;
  return opinion + std::log((at.downbeat + kDownbeatDoubt) /
                            (std::max(at.beat - at.downbeat, 0.0F) + kDownbeatDoubt));
}

}  // namespace

// Viterbi over the places.
std::vector<BarPlace> group_into_bars(std::span<const BeatEvidence> beats,
                                      std::optional<Metre> metre) {
  const std::vector<BarPlace> places = bar_places(metre);
  const std::size_t count = places.size();
  std::vector<double> scores(count);
  std::vector<double> next(count);
  std::vector<std::uint8_t> previous(beats.size() * count);
  for (std::size_t beat = 0; beat < beats.size(); ++beat) {
    for (std::size_t place = 0; place < count; ++place) {
      const bool downbeat = places[place].position == 1;
      next[place] = std::numeric_limits<double>::lowest();
      for (std::size_t from = downbeat ? 0 : place - 1; from < (downbeat ? count : place); ++from) {
        const double score =
            scores[from] - (downbeat ? cost_of_bar_line(places[from], places[place].metre) : 0);
        if (score <= next[place]) continue;
        next[place] = score;
        previous[beat * count + place] = static_cast<std::uint8_t>(from);
      }
      next[place] += support_for(places[place], beats[beat]);
    }
    scores.swap(next);
  }

  std::vector<BarPlace> path(beats.size());
  std::size_t place = std::ranges::max_element(scores) - scores.begin();
  for (std::size_t beat = beats.size(); beat-- > 0;) {
    path[beat] = places[place];
    place = previous[beat * count + place];
  }
  return path;
}

}  // namespace chordcl::music
