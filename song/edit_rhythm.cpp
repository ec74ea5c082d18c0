#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "chordcl/edits.hpp"
#include "chordcl/sheet.hpp"

namespace chordcl::edit {
namespace {

using Beats = std::vector<music::Beat>;

bool is_downbeat(const music::Beat& beat) { return beat.position == 1; }

/// Numbers the beats in bars of `count`, of which one begins at `anchor`.
void count_from(Beats& beats, std::ptrdiff_t anchor, int count) {
  for (std::ptrdiff_t i = 0; i < std::ssize(beats); ++i) {
    beats[i].position = static_cast<int>(((i - anchor) % count + count) % count) + 1;
  }
}

/// How many of the song's changes of chord and of section fall on a downbeat.
int changes_on_downbeats(const Song& song, const Beats& beats, double tempo) {
  const double reach = 30 / tempo;
  const auto on_downbeat = [&](const auto& part) {
    const auto beat = std::ranges::lower_bound(beats, part.start - reach, {}, &music::Beat::time);
    return beat != beats.end() && beat->time < part.start + reach && is_downbeat(*beat);
  };
  return static_cast<int>(std::ranges::count_if(song.chords, on_downbeat) +
                          std::ranges::count_if(song.sections, on_downbeat));
}

/// Of the bars that `count_anew` makes from each of the first downbeats, those that suit the song.
Beats best_bars(const Song& song, const Beats& old, double tempo,
                const std::function<Beats(std::ptrdiff_t)>& count_anew) {
  constexpr int kDownbeatsTried = 4;
  Beats best = count_anew(0);
  int most = -1;
  for (std::ptrdiff_t i = 0, tried = 0; i < std::ssize(old) && tried < kDownbeatsTried; ++i) {
    if (!is_downbeat(old[i])) continue;
    ++tried;
    Beats beats = count_anew(i);
    if (const int changes = changes_on_downbeats(song, beats, tempo); changes > most) {
      most = changes;
      best = std::move(beats);
    }
  }
  return best;
}

void move_sections_to_bar_lines(Song& song) {
  const std::vector<music::Bar> bars = arrange(song).bars;
  if (bars.empty()) return;
  const auto bar_line = [&](double time) {
    const music::Bar& bar = bars[place_at(bars, time).bar];
    return time < bar.middle() ? bar.start() : bar.end();
  };
  if (song.sections.empty()) return;
  for (music::Section& section : song.sections) {
    section.start = bar_line(section.start);
    section.end = bar_line(section.end);
  }
  song.sections.back().end = bars.back().end();
  std::erase_if(song.sections, [](const auto& section) { return section.end <= section.start; });
  if (!song.sections.empty()) song.sections.front().start = bars.front().start();
}

/// Lets `change` alter the beats, the tempo and the metre of the pulse at `time`.
Song with_pulse(Song song, double time,
                const std::function<void(const Song&, music::Pulse&, Beats&)>& change) {
  if (!song.rhythm || song.rhythm->beats.empty()) throw UsageError("the song has no steady pulse");
  music::Rhythm& rhythm = *song.rhythm;
  const music::Pulse old = pulse_at(rhythm, time + kTimeSlack);
  const auto first =
      std::ranges::lower_bound(rhythm.beats, old.start - kTimeSlack, {}, &music::Beat::time);
  const auto last =
      std::ranges::upper_bound(rhythm.beats, old.end + kTimeSlack, {}, &music::Beat::time);
  if (last - first < 2) throw UsageError("there are too few beats here");

  music::Pulse pulse = old;
  Beats beats(first, last);
  change(song, pulse, beats);
  if (pulse.tempo < music::kSlowestTempo || pulse.tempo > music::kFastestTempo) {
    throw UsageError("the tempo must stay between 20 and 400 bpm");
  }
  pulse.start = beats.front().time;
  pulse.end = beats.back().time;
  rhythm.beats.insert(rhythm.beats.erase(first, last), beats.begin(), beats.end());

  for (music::Pulse& other : rhythm.pulses) {
    if (other.start == old.start) other = pulse;
  }
  if (!rhythm.pulses.empty()) {
    pulse = std::ranges::max(rhythm.pulses, {}, [](const auto& p) { return p.end - p.start; });
  }
  rhythm.tempo = pulse.tempo;
  rhythm.metre = pulse.metre;
  song.options.rhythm = {};
  move_sections_to_bar_lines(song);
  return song;
}

}  // namespace

Song halve_tempo(Song song, double time) {
  return with_pulse(std::move(song), time, [](const Song& whole, auto& pulse, Beats& beats) {
    beats = best_bars(whole, beats, pulse.tempo, [&](std::ptrdiff_t anchor) {
      Beats kept;
      for (auto i = anchor % 2; i < std::ssize(beats); i += 2) kept.push_back(beats[i]);
      count_from(kept, anchor / 2, beats_per_bar(pulse.metre));
      return kept;
    });
    pulse.tempo /= 2;
  });
}

Song double_tempo(Song song, double time) {
  return with_pulse(std::move(song), time, [](const Song&, auto& pulse, Beats& beats) {
    const int count = beats_per_bar(pulse.metre);
    Beats doubled;
    for (std::size_t i = 0; i < beats.size(); ++i) {
      const int passed = 2 * (beats[i].position - 1);
      doubled.push_back({beats[i].time, passed % count + 1});
      if (i + 1 == beats.size()) break;
      doubled.push_back({(beats[i].time + beats[i + 1].time) / 2, (passed + 1) % count + 1});
    }
    beats = std::move(doubled);
    pulse.tempo *= 2;
  });
}

Song set_metre(Song song, double time, music::Metre metre) {
  return with_pulse(std::move(song), time, [&](const Song& whole, auto& pulse, Beats& beats) {
    const int count = beats_per_bar(metre);
    if (beats_per_bar(std::exchange(pulse.metre, metre)) == count) return;
    beats = best_bars(whole, beats, pulse.tempo, [&](std::ptrdiff_t anchor) {
      Beats counted = beats;
      count_from(counted, anchor, count);
      return counted;
    });
  });
}

Song start_bar(Song song, double time, Reach reach) {
  return with_pulse(std::move(song), time, [&](const Song&, auto& pulse, Beats& beats) {
    const auto after = std::ranges::upper_bound(beats, time + kTimeSlack, {}, &music::Beat::time);
    const auto chosen = std::max<std::ptrdiff_t>(after - beats.begin() - 1, 0);
    const int late = beats[chosen].position - 1;
    const int count = beats_per_bar(pulse.metre);
    // Each beat takes the position of the one `late` before it, so that odd bars stay odd.
    for (auto i = std::ssize(beats) - 1; i >= (reach == Reach::Onwards ? chosen : 0); --i) {
      const auto from = i - late;
      beats[i].position = from >= 0 ? beats[from].position
                                    : ((beats[0].position - 1 + from) % count + count) % count + 1;
    }
  });
}

}  // namespace chordcl::edit
