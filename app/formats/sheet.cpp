#include "app/formats/sheet.hpp"

#include <utility>

#include "music/capo.hpp"
#include "music/naming.hpp"

namespace chordcl::formats {

std::string Sheet::label(const music::Chord& chord, double time) const {
  return music::harte_label(chord, music::key_at(keys, time));
}

std::string Sheet::name(const music::Chord& chord, double time) const {
  return music::shown_name(chord, music::key_at(keys, time), options.display);
}

Sheet make_sheet(Song song, const SheetOptions& options) {
  Sheet sheet;
  sheet.song = std::move(song);
  sheet.options = options;
  const engine::Analysis& analysis = sheet.song.analysis;
  sheet.chords = music::sounding(analysis.chords, options.display);
  if (analysis.onsets.strength.empty() && options.rhythm.tempo) {
    sheet.rhythm = music::strict_rhythm(sheet.chords, *options.rhythm.tempo,
                                        options.rhythm.metre.value_or(music::Metre::FourFour));
  }
  // Sevenths are evidence of the key, so it is found before they are simplified away.
  sheet.keys = music::estimate_keys(
      music::sounding(analysis.chords, {.transpose = options.display.transpose}));
  sheet.key = music::main_key(sheet.keys);
  if (options.auto_capo) sheet.options.display.capo = music::easiest_capo(sheet.chords);
  if (!analysis.onsets.strength.empty()) {
    sheet.rhythm = music::track_rhythm(analysis.onsets, analysis.chords, options.rhythm);
  }
  sheet.bars = sheet.rhythm ? music::lay_into_bars(sheet.chords, *sheet.rhythm)
                            : music::free_bars(sheet.chords);
  return sheet;
}

std::string metre_name(music::Metre metre) {
  return metre == music::Metre::SixEight ? "6/8" : std::to_string(beats_per_bar(metre)) + "/4";
}

}  // namespace chordcl::formats
