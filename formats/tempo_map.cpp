#include "formats/tempo_map.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numeric>

namespace chordcl::formats {
namespace {

/// A corner may be early or late by so many steps, which span the tolerance.
constexpr int kSteps = 6;
/// Corners are tried on so many of the last beats that one more tempo reaches.
constexpr std::size_t kTriedBeats = 24;
/// A file holds a tempo to the microsecond, so its error grows with each beat.
constexpr std::size_t kLongestTempo = 2048;

struct Corner {
  std::size_t beat = 0;
  double seconds = 0;
  /// The corner before it, in the previous round.
  std::size_t from = 0;
};

/// The corners that one steady tempo reaches from any of `starts`, on the last beats reached.
std::vector<Corner> next_corners(std::span<const TickTime> beats, std::span<const Corner> starts,
                                 double tolerance) {
  std::map<std::pair<std::size_t, int>, Corner> reached;
  // The first to reach a corner keeps it, so those that are most nearly on their beats go first.
  std::vector<std::size_t> order(starts.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t from) {
    return std::abs(starts[from].seconds - beats[starts[from].beat].seconds);
  });
  for (const std::size_t from : order) {
    const Corner& start = starts[from];
    // The seconds a tick that keep all beats so far in time.
    double quickest = -HUGE_VAL;
    double slowest = HUGE_VAL;
    const std::size_t end = std::min(beats.size(), start.beat + kLongestTempo);
    std::vector<std::array<double, 2>> windows;
    for (std::size_t beat = start.beat + 1; beat < end; ++beat) {
      const auto ticks = static_cast<double>(beats[beat].tick - beats[start.beat].tick);
      quickest = std::max(quickest, (beats[beat].seconds - tolerance - start.seconds) / ticks);
      slowest = std::min(slowest, (beats[beat].seconds + tolerance - start.seconds) / ticks);
      if (quickest > slowest) break;
      windows.push_back({start.seconds + quickest * ticks, start.seconds + slowest * ticks});
    }
    for (std::size_t at = windows.size() - std::min(windows.size(), kTriedBeats);
         at < windows.size(); ++at) {
      const std::size_t beat = start.beat + 1 + at;
      for (int step = -kSteps; step <= kSteps; ++step) {
        const double wanted = beats[beat].seconds + tolerance * step / kSteps;
        const double seconds = std::clamp(wanted, windows[at][0], windows[at][1]);
        if (std::abs(seconds - wanted) <= tolerance / kSteps)
          reached.insert({{beat, step}, {beat, seconds, from}});
      }
    }
  }
  std::vector<Corner> corners;
  for (const auto& [place, corner] : reached) {
    if (corner.beat + kTriedBeats > reached.rbegin()->second.beat) corners.push_back(corner);
  }
  return corners;
}

}  // namespace

std::vector<TickTime> fewest_tempi(std::span<const TickTime> beats, double tolerance) {
  std::vector<std::vector<Corner>> rounds{{{0, beats.front().seconds}}};
  while (rounds.back().back().beat + 1 < beats.size()) {
    rounds.push_back(next_corners(beats, rounds.back(), tolerance));
  }
  const Corner* corner = &*std::ranges::min_element(rounds.back(), {}, [&](const Corner& last) {
    return last.beat + 1 == beats.size() ? std::abs(last.seconds - beats.back().seconds) : HUGE_VAL;
  });
  std::vector<TickTime> line(rounds.size());
  for (std::size_t round = rounds.size(); round-- > 0;) {
    line[round] = {beats[corner->beat].tick, corner->seconds};
    if (round > 0) corner = &rounds[round - 1][corner->from];
  }
  return line;
}

}  // namespace chordcl::formats
