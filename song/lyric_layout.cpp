#include <algorithm>
#include <cmath>
#include <utility>

#include "chordcl/chart.hpp"
#include "song/chart_lines.hpp"
#include "song/lyric_syllables.hpp"

namespace chordcl {
namespace {

using song::Syllable;

/// Fewer bars between two lines are a breath, whose chords follow the words.
constexpr std::size_t kFewestPlayedBars = 2;
/// A chord in a rest goes over the next word if that comes within so many beats.
constexpr double kUpbeat = 0.6;

/// A change is heard only to about half a frame, so one that falls within this many seconds before
/// a syllable belongs to it.
constexpr double kLead = 0.04;

struct ChordChange {
  double time = 0;
  /// In `Sheet::chords` and `Sheet::bars`.
  std::size_t chord = 0;
  std::size_t bar = 0;
};

/// The changes of the written bars, each at the moment that it was heard: a singer may push a
/// change ahead of its beat.
std::vector<ChordChange> changes_of(const Sheet& sheet) {
  std::vector<ChordChange> changes;
  for (std::size_t index = 0; index < sheet.bars.size(); ++index) {
    const music::Bar& bar = sheet.bars[index];
    for (const music::BarChord& placed : bar.chords) {
      const music::Chord& chord = sheet.chords[placed.index].chord;
      if (!changes.empty() && sheet.chords[changes.back().chord].chord == chord) continue;
      double time = bar.times[placed.first_beat];
      const double beat = bar.times[placed.first_beat + 1] - time;
      const auto heard =
          std::ranges::upper_bound(sheet.chords, time + beat / 2, {}, &music::TimedChord::end);
      if (heard != sheet.chords.end() && heard->chord.root == chord.root &&
          std::abs(heard->start - time) < beat) {
        time = heard->start;
      }
      changes.push_back(
          {changes.empty() ? time : std::max(time, changes.back().time), placed.index, index});
    }
  }
  return changes;
}

struct TimedLine {
  std::size_t lyric = 0;
  std::vector<Syllable> syllables;
};

class WordLayout {
 public:
  explicit WordLayout(const Sheet& sheet)
      : sheet_(sheet), breaker_(sheet, true), changes_(changes_of(sheet)) {
    for (const Heading& heading : song::headings_of(sheet)) sections_.push_back({heading});
    if (sections_.empty()) sections_.emplace_back();
  }

  std::vector<SungSection> lay_out() {
    const std::vector<TimedLine> lines = sung_lines();
    play_until(lines.empty() ? HUGE_VAL : lines.front().syllables.front().start, 1);
    for (std::size_t index = 0; index < lines.size(); ++index) {
      const bool is_last = index + 1 == lines.size();
      const double next = is_last ? HUGE_VAL : lines[index + 1].syllables.front().start;
      SungLine line = sing(lines[index].syllables, next);
      line.lyric = lines[index].lyric;
      next_bar_ = std::max(next_bar_, first_bar_from(line.end));
      const std::size_t fewest = is_last ? 1 : kFewestPlayedBars;
      const bool plays = first_bar_from(next, true) >= next_bar_ + fewest;
      // What is not written as bars, nor left for the next word, follows the words.
      for (; change_ < changes_.size(); ++change_) {
        const ChordChange& change = changes_[change_];
        if (plays ? change.bar >= next_bar_ : change.time >= next - kUpbeat * beat_at(line.end)) {
          break;
        }
        add_between_words(line, change);
      }
      sections_[section_].rows.emplace_back(std::move(line));
      play_until(next, fewest);
    }
    std::erase_if(sections_, [](const SungSection& section) { return section.rows.empty(); });
    return std::move(sections_);
  }

 private:
  [[nodiscard]] double beat_at(double time) const {
    // Singers keep about their own pace, however a song is counted.
    const auto& rhythm = sheet_.song.rhythm;
    return rhythm ? std::clamp(60 / music::pulse_at(*rhythm, time).tempo, 0.4, 0.75) : 0.55;
  }

  /// The lines that are sung within the part that was analysed.
  [[nodiscard]] std::vector<TimedLine> sung_lines() const {
    const Song& song = sheet_.song;
    std::vector<TimedLine> lines;
    for (const LyricLine& line : song.lyrics) {
      // A translation has the time of its line, and takes no chord from it.
      const auto later = std::ranges::upper_bound(song.lyrics, line.start, {}, &LyricLine::start);
      const double next = later == song.lyrics.end() ? HUGE_VAL : *later->start;
      std::vector<Syllable> syllables = song::timed_syllables(line, next, beat_at(*line.start));
      if (syllables.empty() || syllables.back().end < song.start) continue;
      if (song.options.excerpt.end && *line.start >= song.end) break;
      lines.push_back({static_cast<std::size_t>(&line - song.lyrics.data()), std::move(syllables)});
    }
    return lines;
  }

  /// The first bar that is mostly after `time`; or with `ending`, that is not mostly before it.
  [[nodiscard]] std::size_t first_bar_from(double time, bool ending = false) const {
    const double share = ending ? 0.7 : 0.3;
    const auto found = std::ranges::lower_bound(sheet_.bars, time, {}, [&](const music::Bar& bar) {
      return std::lerp(bar.start(), bar.end(), share);
    });
    return found - sheet_.bars.begin();
  }

  void enter_section_of(std::size_t bar) {
    while (section_ + 1 < sections_.size() && sections_[section_].heading.end_bar <= bar) {
      ++section_;
      restate_ = true;
    }
  }

  /// Writes the bars before `time` in which nobody sings, if there are at least `fewest`.
  void play_until(double time, std::size_t fewest) {
    const std::size_t end = first_bar_from(time, true);
    if (end < next_bar_ + fewest) return;
    while (next_bar_ < end) {
      enter_section_of(next_bar_);
      const std::size_t stop = std::min(end, sections_[section_].heading.end_bar);
      for (ChartLine& line : breaker_.lines(next_bar_, stop)) {
        sections_[section_].rows.emplace_back(std::move(line));
      }
      next_bar_ = stop;
    }
    while (change_ < changes_.size() && changes_[change_].bar < end &&
           changes_[change_].time < time) {
      ++change_;
    }
    restate_ = true;
  }

  static void add_between_words(SungLine& line, const ChordChange& change) {
    std::vector<Fragment>& fragments = line.fragments;
    if (!fragments.empty() && !fragments.back().text.ends_with(' ')) fragments.back().text += ' ';
    fragments.push_back({change.chord, change.time, " "});
  }

  SungLine sing(const std::vector<Syllable>& syllables, double next_line) {
    SungLine line{syllables.front().start, syllables.back().end, {}};
    // A line often begins with an upbeat, in the section before its own.
    enter_section_of(first_bar_from(std::lerp(line.start, line.end, 0.6), true));
    const double upbeat = kUpbeat * beat_at(line.start);
    const bool restate = std::exchange(restate_, false);
    for (const Syllable& syllable : syllables) {
      const bool begins_word =
          &syllable == syllables.data() || (&syllable - 1)->text.ends_with(' ');
      const double next = &syllable == &syllables.back() ? next_line : (&syllable + 1)->start;
      const double end =
          std::min(syllable.end, next - std::min(kLead, (next - syllable.start) / 2));
      const auto is_due = [&](double time) {
        return change_ < changes_.size() && changes_[change_].time < time;
      };
      // A syllable takes one chord. Those before it stand in the rest, those after it follow it.
      while (begins_word && is_due(syllable.start) &&
             (is_due(syllable.start - upbeat) ||
              (change_ + 1 < changes_.size() && changes_[change_ + 1].time < end))) {
        add_between_words(line, changes_[change_++]);
      }
      if (is_due(end)) {
        line.fragments.push_back({changes_[change_].chord, changes_[change_].time, ""});
        ++change_;
      } else if (line.fragments.empty()) {
        line.fragments.push_back({{}, syllable.start, ""});
        if (restate && change_ > 0) line.fragments.back().chord = changes_[change_ - 1].chord;
      }
      const std::size_t letters = syllable.text.find_last_not_of(' ') + 1;
      line.fragments.back().text += syllable.text.substr(0, letters);
      for (; is_due(end); ++change_) {
        line.fragments.push_back({changes_[change_].chord, changes_[change_].time, ""});
      }
      line.fragments.back().text += syllable.text.substr(letters);
    }
    return line;
  }

  const Sheet& sheet_;
  song::LineBreaker breaker_;
  std::vector<ChordChange> changes_;
  std::vector<SungSection> sections_;
  /// How far the layout has come.
  std::size_t section_ = 0;
  std::size_t next_bar_ = 0;
  std::size_t change_ = 0;
  /// Whether the next line names the chord that is still held.
  bool restate_ = true;
};

}  // namespace

std::vector<SungSection> words_of(const Sheet& sheet) {
  if (!is_timed(sheet.song.lyrics)) return {};
  return WordLayout(sheet).lay_out();
}

}  // namespace chordcl
