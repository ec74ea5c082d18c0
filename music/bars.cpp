#include "chordcl/music/bars.hpp"

#include <algorithm>
#include <cmath>
#include <deque>

namespace chordcl::music {
namespace {

/// The beats from `start` to `end`, and one more that ends the last.
std::deque<Beat> beat_grid(std::span<const Beat> beats, const Pulse& pulse, double start,
                           double end) {
  const int count = beats_per_bar(pulse.metre);
  const double period = 60 / pulse.tempo;
  std::deque<Beat> grid(beats.begin(), beats.end());
  while (grid.front().time > start + period / 2) {
    const int position = grid.front().position == 1 ? count : grid.front().position - 1;
    grid.push_front({std::max(start, grid.front().time - period), position});
  }
  while (grid.back().time < end - period / 2) {
    grid.push_back({grid.back().time + period, grid.back().position % count + 1});
  }
  return grid;
}

/// The beat for a change of chord at `time`. Players anticipate strong beats, and ears hear
/// changes late, so strong beats draw a change from further away.
std::size_t nearest_beat(const std::deque<Beat>& grid, Metre metre, double time) {
  const auto after = std::ranges::upper_bound(grid, time, {}, &Beat::time);
  if (after == grid.begin()) return 0;
  const auto before = std::prev(after);
  if (after == grid.end()) return before - grid.begin();
  const auto distance = [&](const Beat& beat) {
    const bool half_bar = beats_per_bar(metre) == 4 && beat.position == 3;
    const double pull = beat.position == 1 ? 0.5 : half_bar ? 0.25 : 0;
    return std::abs(beat.time - time) / (after->time - before->time) - pull;
  };
  return (distance(*before) <= distance(*after) ? before : after) - grid.begin();
}

void drop_silent_ends(std::vector<Bar>& bars, std::span<const TimedChord> chords) {
  const auto sounds = [&](const Bar& bar) {
    return std::ranges::any_of(
        bar.chords, [&](const BarChord& placed) { return !chords[placed.index].chord.is_none(); });
  };
  bars.erase(std::find_if(bars.rbegin(), bars.rend(), sounds).base(), bars.end());
  bars.erase(bars.begin(), std::ranges::find_if(bars, sounds));
}

/// Where one pulse hands over to the next: in the longest silence between them, or else as late as
/// can be.
double handover(std::span<const TimedChord> chords, const Pulse& first, const Pulse& second) {
  double longest = 0;
  double time = second.start;
  for (auto timed = std::ranges::upper_bound(chords, first.end, {}, &TimedChord::end);
       timed != chords.end() && timed->start < second.start; ++timed) {
    const double start = std::max(timed->start, first.end);
    const double length = std::min(timed->end, second.start) - start;
    if (!timed->chord.is_none() || length <= longest) continue;
    longest = length;
    time = start + length / 2;
  }
  return time;
}

std::vector<Bar> bars_on(const std::deque<Beat>& grid, Metre metre,
                         std::span<const TimedChord> chords) {
  std::vector<Bar> bars;
  std::size_t index = std::ranges::upper_bound(chords.first(chords.size() - 1), grid.front().time,
                                               {}, &TimedChord::end) -
                      chords.begin();
  for (std::size_t beat = 0; beat + 1 < grid.size(); ++beat) {
    while (index + 1 < chords.size() && nearest_beat(grid, metre, chords[index].end) <= beat) {
      ++index;
    }
    if (bars.empty() || grid[beat].position == 1) bars.push_back({{grid[beat].time}, {}, metre});
    Bar& bar = bars.back();
    if (!bar.chords.empty() && chords[bar.chords.back().index].chord == chords[index].chord) {
      ++bar.chords.back().beats;
    } else {
      bar.chords.push_back({index, bar.beats(), 1});
    }
    bar.times.push_back(grid[beat + 1].time);
  }
  drop_silent_ends(bars, chords);
  return bars;
}

}  // namespace

std::vector<Bar> lay_into_bars(std::span<const TimedChord> chords, const Rhythm& rhythm) {
  if (chords.empty() || rhythm.beats.empty()) return {};
  const std::vector pulses =
      rhythm.pulses.empty() ? std::vector{pulse_at(rhythm, 0)} : rhythm.pulses;
  std::vector<Bar> bars;
  auto first = rhythm.beats.begin();
  double start = chords.front().start;
  for (std::size_t index = 0; index < pulses.size(); ++index) {
    const bool is_last = index + 1 == pulses.size();
    const Pulse& pulse = pulses[index];
    const double end = is_last ? chords.back().end : handover(chords, pulse, pulses[index + 1]);
    // Saved times are rounded.
    const auto last =
        is_last ? rhythm.beats.end()
                : std::ranges::lower_bound(first, rhythm.beats.end(),
                                           pulses[index + 1].start - 0.01, {}, &Beat::time);
    if (first == last) continue;
    std::deque<Beat> grid = beat_grid({first, last}, pulse, start, end);
    if (!is_last) grid.back().time = std::min(grid.back().time, pulses[index + 1].start);
    for (Bar& bar : bars_on(grid, pulse.metre, chords)) {
      bar.pulse = index;
      bars.push_back(std::move(bar));
    }
    start = std::max(end, grid.back().time);
    first = last;
  }
  return bars;
}

std::optional<Rhythm> strict_rhythm(std::span<const TimedChord> chords, double tempo, Metre metre) {
  const auto first =
      std::ranges::find_if(chords, [](const TimedChord& timed) { return !timed.chord.is_none(); });
  if (first == chords.end()) return {};
  Rhythm rhythm{tempo, metre, {{first->start, 1}}};
  const auto grid = beat_grid(rhythm.beats, pulse_at(rhythm, 0), first->start, chords.back().end);
  rhythm.beats.assign(grid.begin(), grid.end());
  return rhythm;
}

std::vector<Bar> free_bars(std::span<const TimedChord> chords) {
  std::vector<Bar> bars;
  for (std::size_t index = 0; index < chords.size(); ++index) {
    bars.push_back({{chords[index].start, chords[index].end}, {{index, 0, 1}}});
  }
  drop_silent_ends(bars, chords);
  return bars;
}

}  // namespace chordcl::music
