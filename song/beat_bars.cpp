#include "song/beat_bars.hpp"

#include <algorithm>
#include <array>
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
constexpr float kMetreOpinionWeight = 0.25F;
constexpr float kDownbeatDoubt = 0.05F;
/// The network has heard the changes of chord too, but forgets them where the drums disagree.
constexpr float kChangeOnDownbeat = 2.5F;
constexpr float kNoChangeOnDownbeat = -0.7F;
/// The network has learnt no metronome. This multiplies the logarithm of a click's accent.
constexpr float kAccentOnDownbeat = 4;

struct MetrePrior {
  /// To the network, 2/4 and 12/8 sound like another metre. Only their downbeats tell them apart.
  Metre heard_as;
  /// For each beat. Quick changes of chord would otherwise favour the short bars.
  float cost;
};

/// In the order of `Metre`.
constexpr std::array<MetrePrior, 5> kMetrePriors{{{Metre::FourFour, 0},
                                                  {Metre::ThreeFour, 0},
                                                  {Metre::SixEight, 0.2F},
                                                  {Metre::FourFour, 0.9F},
                                                  {Metre::SixEight, 0.1F}}};

/// Each metre's positions, in order.
std::vector<BarPlace> bar_places(std::optional<Metre> given) {
  std::vector<BarPlace> places;
  for (int index = 0; index < (given ? 1 : std::ssize(kMetrePriors)); ++index) {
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

/// For each beat, whether a chord on a new root begins nearer to it than to any other.
std::vector<bool> root_changes(std::span<const HeardBeat> beats,
                               std::span<const TimedChord> chords) {
  const auto root_between = [&](const HeardBeat& beat, const HeardBeat& next) {
    const auto timed =
        std::ranges::upper_bound(chords, (beat.time + next.time) / 2, {}, &TimedChord::end);
    return timed == chords.end() || timed->chord.is_none() ? -1 : timed->chord.root;
  };
  std::vector<bool> changes(beats.size());
  for (std::size_t beat = 1; beat + 1 < beats.size(); ++beat) {
    const int root = root_between(beats[beat], beats[beat + 1]);
    changes[beat] = root >= 0 && root != root_between(beats[beat - 1], beats[beat]);
  }
  return changes;
}

/// The logarithm of a click's strength against its neighbours', or 0 unless all three are clicks.
float accent_of(std::span<const HeardBeat> beats, std::size_t beat) {
  if (beat == 0 || beat + 1 == beats.size()) return 0;
  const float before = beats[beat - 1].click;
  const float after = beats[beat + 1].click;
  if (std::min({before, beats[beat].click, after}) == 0) return 0;
  return std::log(2 * beats[beat].click / (before + after));
}

/// What a beat adds to a path that has it on a downbeat, and in each metre.
struct BeatOpinion {
  float downbeat = 0;
  std::array<float, kMetrePriors.size()> metre{};
};

BeatOpinion opinion_of(const BeatEvidence& at, bool change, float accent) {
  const float weak = std::max(at.beat - at.downbeat, 0.0F);
  BeatOpinion opinion{std::log((at.downbeat + kDownbeatDoubt) / (weak + kDownbeatDoubt))};
  opinion.downbeat += change ? kChangeOnDownbeat : kNoChangeOnDownbeat;
  opinion.downbeat += kAccentOnDownbeat * accent;
  for (std::size_t metre = 0; metre < kMetrePriors.size(); ++metre) {
    const auto [heard_as, cost] = kMetrePriors[metre];
    opinion.metre[metre] =
        kMetreOpinionWeight * at.metre[static_cast<std::size_t>(heard_as)] - cost;
  }
  return opinion;
}

float support_for(BarPlace place, const BeatOpinion& opinion) {
  return opinion.metre[static_cast<std::size_t>(place.metre)] +
         (place.position == 1 ? opinion.downbeat : 0);
}

}  // namespace

// Viterbi over the places.
std::vector<BarPlace> group_into_bars(std::span<const HeardBeat> beats,
                                      std::span<const TimedChord> chords,
                                      std::optional<Metre> metre) {
  const std::vector<BarPlace> places = bar_places(metre);
  const std::size_t count = places.size();
  const std::vector<bool> changes = root_changes(beats, chords);
  std::vector<double> scores(count);
  std::vector<double> next(count);
  std::vector<std::uint8_t> previous(beats.size() * count);
  for (std::size_t beat = 0; beat < beats.size(); ++beat) {
    const BeatOpinion opinion =
        opinion_of(beats[beat].evidence, changes[beat], accent_of(beats, beat));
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
      next[place] += support_for(places[place], opinion);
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
