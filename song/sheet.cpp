#include "chordcl/sheet.hpp"

#include <algorithm>
#include <utility>

#include "chordcl/errors.hpp"
#include "chordcl/music/capo.hpp"
#include "chordcl/music/naming.hpp"
#include "song/chart_repeats.hpp"
#include "song/precision.hpp"

namespace chordcl {
namespace {

/// In semitones, from 6 down to 5 up.
int way_to(music::Key goal, const Song& song) {
  const std::optional key = music::main_key(song.keys);
  if (!key) throw Error("the key is unclear, so name it with --key before moving it");
  const auto major_tonic = [](music::Key any) {
    return any.tonic + (any.mode == music::Mode::Minor ? 3 : 0);
  };
  return music::pitch_class(major_tonic(goal) - major_tonic(*key) + 6) - 6;
}

}  // namespace

std::string Sheet::label(const music::Chord& chord, double time) const {
  return music::harte_label(chord, music::key_at(keys, time));
}

std::string Sheet::name(const music::Chord& chord, double time) const {
  return music::shown_name(chord, music::key_at(keys, time), options.display);
}

bool Sheet::is_pickup(std::size_t bar) const {
  return bar == 0 && bars.size() > 1 && bars[0].beats() < written_beats(0);
}

int Sheet::bar_number(std::size_t bar) const {
  return static_cast<int>(bar) + (is_pickup(0) ? 0 : 1);
}

int Sheet::written_beats(std::size_t bar) const {
  const std::size_t pulse = bars[bar].pulse;
  const bool is_outer = bar == 0 || bar + 1 == bars.size() || bars[bar + 1].pulse != pulse;
  const int full = song.rhythm && is_outer ? music::beats_per_bar(bars[bar].metre) : 0;
  return std::max(bars[bar].beats(), full);
}

Sheet arrange(Song song, SheetOptions options) {
  song::round_as_saved(song);
  if (options.to_key) options.display.transpose = way_to(*options.to_key, song);
  Sheet sheet;
  sheet.options = options;
  sheet.chords = music::sounding(song.chords, options.display, song.keys);
  sheet.keys = song.keys;
  for (auto& timed : sheet.keys) {
    timed.key = *music::transposed(timed.key, options.display.transpose);
    // Gb was asked for, and not F#.
    const auto& goal = options.to_key;
    if (goal && goal->tonic == timed.key.tonic && goal->mode == timed.key.mode) timed.key = *goal;
  }
  sheet.key = music::main_key(sheet.keys);
  if (options.auto_capo) sheet.options.display.capo = music::easiest_capo(sheet.chords);
  sheet.bars = song.rhythm ? music::lay_into_bars(sheet.chords, *song.rhythm)
                           : music::free_bars(sheet.chords);
  sheet.song = std::move(song);
  song::make_repeats_agree(sheet);
  return sheet;
}

}  // namespace chordcl
