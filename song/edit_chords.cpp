#include <algorithm>
#include <set>
#include <utility>

#include "chordcl/chart.hpp"
#include "chordcl/edits.hpp"
#include "song/interpret.hpp"

namespace chordcl::edit {
namespace {

using music::TimedChord;

const music::BarChord& placed_at(const Sheet& sheet, Place place) {
  const auto& placed = sheet.bars[place.bar].chords;
  return *std::prev(std::ranges::upper_bound(placed, place.beat, {}, &music::BarChord::first_beat));
}

const music::Chord& written_at(const Sheet& sheet, Place place) {
  return sheet.chords[placed_at(sheet, place).index].chord;
}

bool are_written_alike(const Sheet& sheet, std::size_t one, std::size_t other) {
  if (std::max(one, other) >= sheet.bars.size()) return false;
  return std::ranges::equal(
      sheet.bars[one].chords, sheet.bars[other].chords, [&](const auto& own, const auto& theirs) {
        return own.beats == theirs.beats &&
               sheet.chords[own.index].chord == sheet.chords[theirs.index].chord;
      });
}

/// Whether two bars lie at one place in passages that are written alike, and that are more than a
/// held chord.
bool share_a_phrase(const Sheet& sheet, std::size_t one, std::size_t other) {
  constexpr std::size_t kPhraseBars = 4;
  if (!are_written_alike(sheet, one, other)) return false;
  for (std::size_t step = 1; step < kPhraseBars && are_written_alike(sheet, one - 1, other - 1);
       ++step) {
    --one, --other;
  }
  std::size_t changes = 0;
  for (std::size_t step = 1; step < 2 * kPhraseBars && are_written_alike(sheet, ++one, ++other);
       ++step) {
    if (!are_written_alike(sheet, one - 1, one)) ++changes;
  }
  return changes + 1 >= kPhraseBars;
}

/// `place`, and the same beat with the same chord in each pass of its written bar, and in each
/// section with the same letter: as far into it, or wherever its phrase comes.
std::vector<Place> places_like(const Sheet& sheet, Place place, Scope scope) {
  if (scope == Scope::Here) return {place};
  const std::vector<ChartSection> chart = chart_of(sheet);
  const Heading& own = std::ranges::find_if(chart, [&](const ChartSection& section) {
                         return place.bar < section.heading.end_bar;
                       })->heading;
  std::set<std::size_t> bars{place.bar};
  for (const auto& [heading, reference, lines] : chart) {
    if (heading.label != own.label) continue;
    for (std::size_t bar = heading.first_bar; bar < heading.end_bar; ++bar) {
      const bool is_as_far = bar - heading.first_bar == place.bar - own.first_bar;
      if ((is_as_far && !own.label.empty()) || share_a_phrase(sheet, bar, place.bar))
        bars.insert(bar);
    }
  }
  const auto is_found = [&](std::size_t bar) { return bars.contains(bar); };
  for (const ChartSection& section : chart) {
    for (const ChartLine& line : section.lines) {
      for (const ChartBar& bar : line.bars) {
        if (std::ranges::any_of(bar.played, is_found))
          bars.insert(bar.played.begin(), bar.played.end());
      }
    }
  }
  std::vector<Place> places;
  for (const std::size_t bar : bars) {
    if (place.beat < sheet.bars[bar].beats() &&
        written_at(sheet, {bar, place.beat}) == written_at(sheet, place)) {
      places.push_back({bar, place.beat});
    }
  }
  return places;
}

/// Lays `given` over the song's chords. It takes in its equals and the slivers that it would leave.
void overlay(Song& song, TimedChord given) {
  const double sliver = song.rhythm ? std::min(given.end - given.start, 1.0) / 5 : kTimeSlack;
  given.start = std::max(given.start, song.start);
  given.end = std::min(given.end, song.end);
  if (given.end <= given.start) return;
  std::vector<TimedChord> before;
  std::vector<TimedChord> after;
  for (const TimedChord& old : song.chords) {
    if (old.start < given.start - sliver) before.push_back(old);
    if (old.end > given.end + sliver) after.push_back(old);
  }
  given.start = before.empty() ? song.start : std::min(given.start, before.back().end);
  given.end = after.empty() ? song.end : std::max(given.end, after.front().start);
  if (!before.empty()) before.back().end = given.start;
  if (!after.empty()) after.front().start = given.end;
  if (!before.empty() && before.back().chord == given.chord) {
    given.start = before.back().start;
    before.pop_back();
  }
  if (!after.empty() && after.front().chord == given.chord) {
    given.end = after.front().end;
    after.erase(after.begin());
  }
  song.chords = std::move(before);
  song.chords.push_back(given);
  song.chords.insert(song.chords.end(), after.begin(), after.end());
}

/// A chart as one chord a beat, which can be changed and made into a song.
class BeatChart {
 public:
  explicit BeatChart(const Sheet& sheet) : song_(sheet.song) {
    for (std::size_t bar = 0; bar < sheet.bars.size(); ++bar) {
      const std::vector<double>& times = sheet.bars[bar].times;
      first_beats_.push_back(beats_.size());
      for (int beat = 0; beat < sheet.bars[bar].beats(); ++beat) {
        beats_.push_back({times[beat], times[beat + 1], written_at(sheet, {bar, beat})});
      }
    }
  }

  [[nodiscard]] std::size_t index(Place place) const {
    return first_beats_[place.bar] + place.beat;
  }
  [[nodiscard]] const music::Chord& at(std::size_t beat) const { return beats_[beat].chord; }

  void set(std::size_t beat, const music::Chord& chord) {
    beats_[beat].chord = chord;
    overlay(song_, beats_[beat]);
  }

  /// Repeats are written alike, so a correction could spread to others, or free them to differ.
  /// Those beats are made certain as they stood.
  Song finish() && {
    constexpr int kMostRounds = 6;
    bool settled = false;
    for (int round = 0; round < kMostRounds && !std::exchange(settled, true); ++round) {
      const Sheet sheet = arrange(song_);
      if (sheet.bars.empty()) break;
      for (const TimedChord& beat : beats_) {
        const double middle = (beat.start + beat.end) / 2;
        if (middle < sheet.bars.front().start() || middle > sheet.bars.back().end()) continue;
        if (written_at(sheet, place_at(sheet.bars, middle)) == beat.chord) continue;
        overlay(song_, beat);
        settled = false;
      }
    }
    return std::move(song_);
  }

 private:
  Song song_;
  std::vector<TimedChord> beats_;
  std::vector<std::size_t> first_beats_;
};

}  // namespace

Place place_at(const std::vector<music::Bar>& bars, double time) {
  if (bars.empty()) throw UsageError("the song has no chords");
  time += kTimeSlack;
  const auto bar =
      std::ranges::upper_bound(bars.begin() + 1, bars.end(), time, {}, &music::Bar::start) - 1;
  const auto beats = bar->times.begin() + 1;
  return {static_cast<std::size_t>(bar - bars.begin()),
          static_cast<int>(std::upper_bound(beats, bar->times.end() - 1, time) - beats)};
}

std::vector<music::Candidate> readings_at(const Sheet& sheet, double time) {
  constexpr std::size_t kOffered = 8;
  std::vector<music::Candidate> readings;
  const auto offer = [&](const music::Chord& chord, double confidence) {
    if (readings.size() < kOffered &&
        std::ranges::find(readings, chord, &music::Candidate::chord) == readings.end()) {
      readings.push_back({chord, confidence});
    }
  };
  const Place place = place_at(sheet.bars, time);
  const std::vector<double>& times = sheet.bars[place.bar].times;
  const double middle = (times[place.beat] + times[place.beat + 1]) / 2;
  const auto heard = std::ranges::upper_bound(sheet.chords.begin(), sheet.chords.end() - 1, middle,
                                              {}, &TimedChord::end);
  for (const TimedChord& timed : {sheet.chords[placed_at(sheet, place).index], *heard}) {
    offer(timed.chord, timed.confidence);
    for (const auto& [chord, confidence] : timed.alternatives) offer(chord, confidence);
  }
  std::vector<std::pair<music::Chord, double>> lengths;
  for (const TimedChord& timed : sheet.chords) {
    auto known =
        std::ranges::find(lengths, timed.chord, [](const auto& entry) { return entry.first; });
    if (known == lengths.end()) known = lengths.emplace(known, timed.chord, 0);
    known->second += timed.end - timed.start;
  }
  std::ranges::stable_sort(lengths, {}, [](const auto& entry) { return -entry.second; });
  for (const auto& [chord, seconds] : lengths) offer(chord, 0);
  return readings;
}

Song set_chord(Song song, double time, const music::Chord& chord, Scope scope) {
  const Sheet sheet = arrange(std::move(song));
  BeatChart chart(sheet);
  for (const Place place : places_like(sheet, place_at(sheet.bars, time), scope)) {
    const music::BarChord& placed = placed_at(sheet, place);
    for (int beat = place.beat; beat < placed.first_beat + placed.beats; ++beat) {
      chart.set(chart.index({place.bar, beat}), chord);
    }
  }
  return std::move(chart).finish();
}

Song move_change(Song song, double time, Direction direction, Scope scope) {
  if (!song.rhythm) throw UsageError("the song has no beats to move by");
  const Sheet sheet = arrange(std::move(song));
  Place change = place_at(sheet.bars, time);
  const BeatChart old(sheet);
  const music::Chord& chord = written_at(sheet, change);
  while (old.index(change) > 0 && old.at(old.index(change) - 1) == chord) {
    change = change.beat > 0 ? Place{change.bar, change.beat - 1}
                             : Place{change.bar - 1, sheet.bars[change.bar - 1].beats() - 1};
  }
  if (old.index(change) == 0) throw UsageError("no chord comes before this one");
  const music::Chord& before = old.at(old.index(change) - 1);

  BeatChart chart = old;
  for (const Place place : places_like(sheet, change, scope)) {
    const std::size_t beat = old.index(place);
    if (beat == 0 || old.at(beat - 1) != before) continue;
    if (direction == Direction::Earlier) {
      chart.set(beat - 1, chord);
    } else {
      chart.set(beat, before);
    }
  }
  return std::move(chart).finish();
}

Song set_key(Song song, music::Key key) {
  song.options.key = key;
  song::find_keys(song);
  return song;
}

}  // namespace chordcl::edit
