#include "song/chart_repeats.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace chordcl::song {
namespace {

using music::Bar;
using music::Chord;
using music::TimedChord;

/// What people give has confidence 1, and the model seldom comes this near.
constexpr double kCertain = 0.9995;
/// Two passages are one if they have the same triad on this share of their beats.
constexpr double kAlikeSections = 0.55;
constexpr double kAlikeLoops = 0.7;
constexpr std::size_t kLongestLoop = 16;
/// Earlier sections with its letter that a section is tried against.
constexpr std::size_t kRemembered = 8;
/// A seventh, a bass note or a change one beat early counts this much against a different chord.
constexpr double kDetail = 0.25;
/// What a bar gives up to agree with as many others, and with twice as many. The limit lets a
/// passing chord go, and keeps a whole bar that was clearly heard.
constexpr double kYield = 0.26;
constexpr double kYieldByDoubling = 0.16;
constexpr double kMostYield = 0.58;
/// Readings that are tried as the common one, which keeps hours of one loop linear.
constexpr std::size_t kCandidates = 12;

/// Suspensions count with their root's triad, since they are its colours in a chart.
bool same_harmony(const Chord& one, const Chord& other) {
  const auto is_plain = [](music::Quality quality) {
    return quality == music::Quality::Maj || quality == music::Quality::Min;
  };
  const music::Quality first = music::triad(one.quality);
  const music::Quality second = music::triad(other.quality);
  return one.root == other.root && (first == second || !is_plain(first) || !is_plain(second));
}

class Repeats {
 public:
  explicit Repeats(Sheet& sheet) : sheet_(sheet), group_(sheet.bars.size()) {
    std::iota(group_.begin(), group_.end(), 0);
  }

  void make_agree() {
    std::map<std::string, std::vector<BarRange>> by_label;
    for (const BarRange& range : section_ranges(sheet_)) {
      join_loop(range);
      if (range.section == nullptr) continue;
      std::vector<BarRange>& earlier = by_label[range.section->label];
      join_return(range, earlier);
      if (earlier.size() == kRemembered) earlier.erase(earlier.begin());
      earlier.push_back(range);
    }
    std::map<std::size_t, std::vector<std::size_t>> groups;
    for (std::size_t bar = 0; bar < group_.size(); ++bar) groups[group_of(bar)].push_back(bar);
    for (auto& [first, bars] : groups) {
      while (bars.size() > 1) agree_on_commonest(bars);
    }
  }

 private:
  [[nodiscard]] const TimedChord& heard(std::size_t bar, int beat) const {
    const auto& placed = sheet_.bars[bar].chords;
    const auto next = std::ranges::upper_bound(placed, beat, {}, &music::BarChord::first_beat);
    return sheet_.chords[std::prev(next)->index];
  }

  [[nodiscard]] int beats(std::size_t bar) const { return sheet_.bars[bar].beats(); }

  /// The share of beats with the same harmony in two runs of `count` bars.
  [[nodiscard]] double likeness(std::size_t one, std::size_t other, std::size_t count) const {
    double same = 0;
    for (std::size_t step = 0; step < count; ++step, ++one, ++other) {
      for (int beat = 0; beats(one) == beats(other) && beat < beats(one); ++beat) {
        if (same_harmony(heard(one, beat).chord, heard(other, beat).chord)) same += 1. / beats(one);
      }
    }
    return same / static_cast<double>(count);
  }

  std::size_t group_of(std::size_t bar) {
    while (group_[bar] != bar) bar = group_[bar] = group_[group_[bar]];
    return bar;
  }

  void join(std::size_t one, std::size_t other, std::size_t count) {
    for (std::size_t step = 0; step < count; ++step, ++one, ++other) {
      if (beats(one) == beats(other)) group_[group_of(other)] = group_of(one);
    }
  }

  /// A longer loop must fit clearly better, since it pools fewer bars.
  void join_loop(const BarRange& range) {
    constexpr double kLead = 0.08;
    std::size_t loop = 0;
    double needed = kAlikeLoops;
    for (std::size_t length = 1; length <= std::min(kLongestLoop, range.size() / 2); ++length) {
      const double fit = likeness(range.first, range.first + length, range.size() - length);
      // One held chord is alike at any length, and its rare changes are the music.
      if (fit < needed || (length == 1 && fit < 0.9)) continue;
      loop = length;
      needed = fit + kLead;
    }
    if (loop > 0) join(range.first, range.first + loop, range.size() - loop);
  }

  void join_return(const BarRange& range, const std::vector<BarRange>& earlier) {
    for (const BarRange& other : earlier) {
      const std::size_t count = std::min(range.size(), other.size());
      if (likeness(other.first, range.first, count) >= kAlikeSections) {
        join(other.first, range.first, count);
      }
    }
  }

  /// How much of what was heard in `bar` speaks against writing it like `model`, from 0 to 1.
  [[nodiscard]] double objection(std::size_t bar, std::size_t model) const {
    double sum = 0;
    for (int beat = 0; beat < beats(bar); ++beat) {
      const TimedChord& own = heard(bar, beat);
      const Chord& wanted = heard(model, beat).chord;
      if (own.chord == wanted) continue;
      if (own.confidence >= kCertain) return HUGE_VAL;
      double lead = own.confidence;
      for (const music::Candidate& other : own.alternatives) {
        if (same_harmony(other.chord, wanted)) lead -= other.confidence;
      }
      const auto is_near = [&](int near) {
        return near >= 0 && near < beats(bar) && same_harmony(heard(bar, near).chord, wanted) &&
               std::ranges::any_of(sheet_.bars[model].chords, [&](const music::BarChord& placed) {
                 return same_harmony(sheet_.chords[placed.index].chord, own.chord);
               });
      };
      const bool is_detail =
          same_harmony(own.chord, wanted) || is_near(beat - 1) || is_near(beat + 1);
      sum += is_detail ? kDetail * own.confidence : std::max(lead, kDetail / 2);
    }
    return sum / beats(bar);
  }

  /// One bar for each of the commonest readings among `bars`.
  [[nodiscard]] std::vector<std::size_t> readings(const std::vector<std::size_t>& bars) const {
    std::vector<std::pair<int, std::size_t>> counted;
    for (const std::size_t bar : bars) {
      const auto same = std::ranges::find_if(
          counted, [&](const auto& known) { return objection(bar, known.second) == 0; });
      if (same != counted.end()) {
        ++same->first;
      } else if (counted.size() < kCandidates) {
        counted.emplace_back(1, bar);
      }
    }
    std::vector<std::size_t> found(counted.size());
    std::ranges::transform(counted, found.begin(), [](const auto& known) { return known.second; });
    return found;
  }

  /// Writes the reading that the others object to least into all that accept it, and removes those.
  void agree_on_commonest(std::vector<std::size_t>& bars) {
    constexpr double kForEachChord = 0.01;
    const std::size_t model = std::ranges::min(readings(bars), {}, [&](std::size_t candidate) {
      double sum = kForEachChord * static_cast<double>(sheet_.bars[candidate].chords.size());
      for (const std::size_t bar : bars) sum += std::min(objection(bar, candidate), kMostYield);
      return sum;
    });
    const auto support = [&](std::size_t reading) {
      return static_cast<double>(std::ranges::count_if(
          bars, [&](std::size_t bar) { return objection(bar, reading) <= kDetail / 2; }));
    };
    const double for_model = support(model);
    std::vector<std::size_t> agreeing;
    std::vector<std::size_t> rest;
    for (const std::size_t bar : bars) {
      const double against = objection(bar, model);
      const bool agrees =
          against <= kYield ||
          (against <= kMostYield &&
           against <= kYield + kYieldByDoubling * std::log2(for_model / support(bar)));
      (agrees ? agreeing : rest).push_back(bar);
    }
    write_alike(agreeing, model);
    bars = std::move(rest);
  }

  /// Each chord is taken from the repeat where it was surest, so doubt is pooled too.
  void write_alike(const std::vector<std::size_t>& bars, std::size_t model) {
    std::vector<music::BarChord> chords = sheet_.bars[model].chords;
    for (music::BarChord& placed : chords) {
      for (const std::size_t bar : bars) {
        const TimedChord& best = sheet_.chords[placed.index];
        const TimedChord& other = heard(bar, placed.first_beat);
        if (other.chord == best.chord && other.confidence > best.confidence) {
          placed.index = &other - sheet_.chords.data();
        }
      }
    }
    for (const std::size_t bar : bars) sheet_.bars[bar].chords = chords;
  }

  Sheet& sheet_;
  /// For each bar, another that repeats it; following these ends at one bar for the whole group.
  std::vector<std::size_t> group_;
};

}  // namespace

std::vector<BarRange> section_ranges(const Sheet& sheet) {
  const std::vector<music::Section>& sections = sheet.song.sections;
  const auto& rhythm = sheet.song.rhythm;
  std::vector<BarRange> ranges;
  for (std::size_t index = 0; index < sheet.bars.size(); ++index) {
    const Bar& bar = sheet.bars[index];
    const auto next = std::ranges::upper_bound(sections, bar.middle(), {}, &music::Section::start);
    const music::Section* section =
        sections.empty() ? nullptr : &*(next == sections.begin() ? next : std::prev(next));
    if (ranges.empty() || ranges.back().section != section ||
        (rhythm && bar.pulse != sheet.bars[index - 1].pulse)) {
      ranges.push_back({index, index, section});
    }
    ++ranges.back().end;
  }
  return ranges;
}

void make_repeats_agree(Sheet& sheet) {
  if (sheet.song.rhythm) Repeats(sheet).make_agree();
}

}  // namespace chordcl::song
