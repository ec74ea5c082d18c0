#include "chordcl/sheet.hpp"

#include <utility>

#include "chordcl/music/capo.hpp"
#include "chordcl/music/naming.hpp"

namespace chordcl {

std::string Sheet::label(const music::Chord& chord, double time) const {
  return music::harte_label(chord, music::key_at(keys, time));
}

std::string Sheet::name(const music::Chord& chord, double time) const {
  return music::shown_name(chord, music::key_at(keys, time), options.display);
}

Sheet arrange(Song song, const SheetOptions& options) {
  Sheet sheet;
  sheet.options = options;
  sheet.chords = music::sounding(song.chords, options.display);
  sheet.keys = song.keys;
  for (auto& timed : sheet.keys) {
    timed.key = *music::transposed(timed.key, options.display.transpose);
  }
  sheet.key = music::main_key(sheet.keys);
  if (options.auto_capo) sheet.options.display.capo = music::easiest_capo(sheet.chords);
  sheet.bars = song.rhythm ? music::lay_into_bars(sheet.chords, *song.rhythm)
                           : music::free_bars(sheet.chords);
  sheet.song = std::move(song);
  return sheet;
}

}  // namespace chordcl
