#include "app/formats/sheet.hpp"

#include <utility>

#include "music/capo.hpp"
#include "music/naming.hpp"

namespace chordcl::formats {
namespace {

/// Sevenths are evidence of the key, so it is found before they are simplified away.
std::vector<music::TimedKey> sounding_keys(const engine::Analysis& analysis,
                                           const SheetOptions& options) {
  std::vector<music::TimedKey> keys =
      options.key ? std::vector<music::TimedKey>{{analysis.start, analysis.end, *options.key}}
                  : music::estimate_keys(analysis.chords);
  for (auto& timed : keys) timed.key = *music::transposed(timed.key, options.display.transpose);
  return keys;
}

std::optional<music::Rhythm> find_rhythm(const engine::Analysis& analysis,
                                         const music::RhythmHints& hints) {
  if (analysis.onsets.frames() > 0) {
    return music::track_rhythm(analysis.onsets, analysis.chords, hints);
  }
  if (!hints.tempo) return {};
  return music::strict_rhythm(analysis.chords, *hints.tempo,
                              hints.metre.value_or(music::Metre::FourFour));
}

}  // namespace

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
  sheet.keys = sounding_keys(analysis, options);
  sheet.key = music::main_key(sheet.keys);
  if (options.auto_capo) sheet.options.display.capo = music::easiest_capo(sheet.chords);
  sheet.rhythm = find_rhythm(analysis, options.rhythm);
  sheet.bars = sheet.rhythm ? music::lay_into_bars(sheet.chords, *sheet.rhythm)
                            : music::free_bars(sheet.chords);
  return sheet;
}

std::string metre_name(music::Metre metre) {
  return metre == music::Metre::SixEight ? "6/8" : std::to_string(beats_per_bar(metre)) + "/4";
}

}  // namespace chordcl::formats
