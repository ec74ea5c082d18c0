#include "chordcl/corrections.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "chordcl/errors.hpp"
#include "chordcl/music/naming.hpp"
#include "chordcl/music/spelling.hpp"
#include "song/interpret.hpp"
#include "song/misfits.hpp"

namespace chordcl {
namespace {

using music::TimedChord;

/// What was heard for most of `written`'s time, if that is `chord`.
const TimedChord* heard_as(const music::Chord& chord, const TimedChord& written,
                           std::span<const TimedChord> heard) {
  const TimedChord* longest = nullptr;
  const auto overlap = [&](const TimedChord& timed) {
    return std::min(timed.end, written.end) - std::max(timed.start, written.start);
  };
  for (auto timed = std::ranges::upper_bound(heard, written.start, {}, &TimedChord::end);
       timed != heard.end() && timed->start < written.end; ++timed) {
    if (longest == nullptr || overlap(*timed) > overlap(*longest)) longest = &*timed;
  }
  return longest != nullptr && longest->chord == chord ? longest : nullptr;
}

/// Of a row's label and name, the one that was edited: it is the other that was heard.
music::Symbol edited_symbol(const WrittenChord& row, const TimedChord& timed, Song& song) {
  if (!row.name || heard_as(row.name->chord, timed, song.chords) != nullptr) return row.label;
  if (heard_as(row.label.chord, timed, song.chords) != nullptr) return *row.name;
  song.warnings.push_back(fmt::format(
      "line {} of the chords: the name {} does not fit the label {}, which counts; change the "
      "label too, or empty it",
      row.line, music::chord_name(row.name->chord), music::harte_label(row.label.chord)));
  return row.label;
}

void set_confidence(TimedChord& timed, double confidence) {
  timed.confidence = timed.triad_confidence = confidence;
}

TimedChord corrected_chord(const WrittenChord& row, TimedChord timed, Song& song) {
  const music::Symbol symbol = edited_symbol(row, timed, song);
  timed.chord = symbol.chord;
  const TimedChord* heard = heard_as(timed.chord, timed, song.chords);
  if (heard != nullptr)
    timed = {timed.start,       timed.end,           heard->chord,
             heard->confidence, heard->alternatives, heard->triad_confidence};

  // The confidence beside an edited chord is that of the chord which it replaced.
  const bool edited = heard == nullptr && !song.chords.empty();
  constexpr double kPrinted = 0.001;
  if (row.confidence && !edited && std::abs(*row.confidence - timed.confidence) > kPrinted)
    set_confidence(timed, *row.confidence);
  constexpr double kWrittenDoubt = 0.25;
  if (symbol.doubtful && !timed.doubtful()) set_confidence(timed, kWrittenDoubt);
  return timed;
}

std::vector<TimedChord> corrected_chords(Song& song, const Corrections& corrections) {
  std::vector<TimedChord> chords;
  const auto end_so_far = [&] { return chords.empty() ? song.start : chords.back().end; };
  const auto add = [&](const WrittenChord& row, double end) {
    end = std::min(end, song.end);
    if (end > end_so_far()) chords.push_back(corrected_chord(row, {end_so_far(), end, {}}, song));
  };
  const std::vector<WrittenChord>& rows = corrections.labels;
  add({}, rows.front().start);
  for (const WrittenChord& row : rows) {
    // A file's last time is often the audio's end, rounded down.
    constexpr double kRounding = 0.05;
    const bool reaches_end =
        &row == &rows.back() && (corrections.open_ended || song.end - row.end <= kRounding);
    add(row, reaches_end ? song.end : row.end);
  }
  add({}, song.end);
  return chords;
}

/// Gb major and not F# major, if that is how nearly all its chords were written.
void spell_as_written(music::TimedKey& timed, std::span<const WrittenChord> rows) {
  const int tonic = music::spell_tonic(timed.key).fifths;
  music::Key other = timed.key;
  other.written_tonic = tonic + (tonic > 0 ? -music::kPitchClasses : music::kPitchClasses);
  int lead = 0;
  for (auto row = std::ranges::upper_bound(rows, timed.start, {}, &WrittenChord::end);
       row != rows.end() && row->start < timed.end; ++row) {
    if (row->label.chord.is_none()) continue;
    const auto is_spelled_for = [&](music::Key key) {
      return music::spell_root(row->label.chord, key).fifths == row->label.root_fifths;
    };
    if (is_spelled_for(other) != is_spelled_for(timed.key)) lead += is_spelled_for(other) ? 1 : -3;
  }
  // Programs that know no flats write Db major as C# major.
  if (lead > 0 && std::abs(music::key_signature(other)) < 7) timed.key = other;
}

}  // namespace

Song with_corrections(Song song, const Corrections& corrections) {
  const std::size_t earlier = song.warnings.size();
  song.warnings.insert(song.warnings.end(), corrections.warnings.begin(),
                       corrections.warnings.end());
  std::vector<TimedChord> chords = corrected_chords(song, corrections);
  if (constexpr std::size_t kMostWarnings = 10; song.warnings.size() > earlier + kMostWarnings) {
    const std::size_t more = song.warnings.size() - earlier - kMostWarnings + 1;
    song.warnings.resize(earlier + kMostWarnings);
    song.warnings.back() = fmt::format("{} more lines of the chords have such faults", more);
  }
  if (!song.chords.empty()) song::warn_of_other_song(song, corrections, chords);
  song.chords = std::move(chords);

  song::interpret(song);
  if (song.options.key) return song;
  for (music::TimedKey& timed : song.keys) spell_as_written(timed, corrections.labels);
  return song;
}

Song song_of(const Corrections& corrections, const AnalysisOptions& options) {
  Song song;
  song.options = options;
  song.options.bars = false;
  song.start = options.excerpt.start;
  song.end = std::min(options.excerpt.end.value_or(HUGE_VAL), corrections.labels.back().end);
  if (song.end <= song.start) throw UsageError("the chords end before the start time");
  return with_corrections(std::move(song), corrections);
}

}  // namespace chordcl
