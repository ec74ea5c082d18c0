#include "chordcl/music/spelling.hpp"

#include <algorithm>
#include <cstdlib>
#include <string_view>

#include "music/degrees.hpp"

namespace chordcl::music {
namespace {

constexpr int kLetters = 7;
constexpr int kFlattestPlainNote = -6;  // Gb; then come Cb and Fb
constexpr int kSharpestPlainNote = 10;  // A#; then come E# and B#

/// The spelling of `pitch` among the twelve that begin at `flattest` on the line of fifths.
Note spell_from(int flattest, int pitch) { return {flattest + pitch_class(7 * pitch - flattest)}; }

Note enharmonic(Note note) {
  return {note.fifths + (note.fifths > 0 ? -kPitchClasses : kPitchClasses)};
}

Note without_double_accidentals(Note note) {
  return std::abs(note.accidentals()) > 1 ? enharmonic(note) : note;
}

/// Cb, Fb, E# and B# are kept only where the key's scale has them.
Note readable_in(Key key, Note note) {
  const int place = note.fifths - key_signature(key);
  const bool leading_note = key.mode == Mode::Minor && place == 8;
  if ((place >= -1 && place <= 5) || leading_note) return without_double_accidentals(note);
  const bool plain = note.fifths >= kFlattestPlainNote && note.fifths <= kSharpestPlainNote;
  return plain ? note : enharmonic(note);
}

/// In fifths from the tonic. Major chords from outside a key are mostly borrowed from its flat
/// side, and diminished ones mostly stand on a raised leading note.
int flattest_root(Quality quality, Mode mode) {
  const bool major = mode == Mode::Major;
  switch (triad(quality)) {
    case Quality::Dim:
      return major ? -2 : -4;
    case Quality::Min:
      return major ? -3 : -5;
    default:
      return major ? -5 : -6;
  }
}

bool has_interval(Quality quality, int semitones) { return pitch_classes({0, quality})[semitones]; }

}  // namespace

char Note::letter() const {
  return std::string_view("FCGDAEB").at(fifths + 1 - kLetters * accidentals());
}

int Note::accidentals() const {
  constexpr int kBias = 10;  // Makes the division round down.
  return (fifths + 1 + kBias * kLetters) / kLetters - kBias;
}

std::string Note::name() const {
  return letter() + std::string(std::abs(accidentals()), accidentals() > 0 ? '#' : 'b');
}

Note spell_tonic(Key key) {
  const int signature = key.written_tonic - (key.mode == Mode::Minor ? 3 : 0);
  if (pitch_class(7 * key.written_tonic) == key.tonic && std::abs(signature) <= kLetters) {
    return {key.written_tonic};
  }
  return spell_from(key.mode == Mode::Major ? -5 : -3, key.tonic);
}

int key_signature(Key key) { return spell_tonic(key).fifths - (key.mode == Mode::Minor ? 3 : 0); }

Note spell_note(int pitch, std::optional<Key> key) {
  const Key home = key.value_or(Key{});
  const int flattest = !key ? -3 : home.mode == Mode::Major ? -4 : -5;
  return readable_in(home, spell_from(spell_tonic(home).fifths + flattest, pitch));
}

Note spell_root(const Chord& chord, std::optional<Key> key) {
  const Key home = key.value_or(Key{});
  const int flattest = spell_tonic(home).fifths + flattest_root(chord.quality, home.mode);
  return readable_in(home, spell_from(flattest, chord.root));
}

Note spell_bass(const Chord& chord, std::optional<Key> key) {
  if (!has_interval(chord.quality, chord.bass)) return spell_note(chord.root + chord.bass, key);
  return without_double_accidentals(
      {spell_root(chord, key).fifths + interval_in_fifths(chord.quality, chord.bass)});
}

std::vector<std::string> note_names(const Chord& chord, std::optional<Key> key) {
  std::vector<std::string> names;
  if (chord.is_none()) return names;
  PitchSet named;
  for (const int interval : intervals(chord.quality)) {
    if (named[pitch_class(interval)]) continue;
    named.set(pitch_class(interval));
    names.push_back(spell_bass({chord.root, chord.quality, pitch_class(interval)}, key).name());
  }
  if (!named[chord.bass]) names.push_back(spell_bass(chord, key).name());
  return names;
}

int interval_in_fifths(Quality quality, int semitones) {
  for (const Degree degree : degrees_of(quality).list()) {
    if (pitch_class(degree.semitones()) == semitones) return degree.fifths();
  }
  return spell_from(-6, semitones).fifths;
}

}  // namespace chordcl::music
