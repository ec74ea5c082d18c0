#include "chordcl/music/naming.hpp"

#include <array>
#include <cstdlib>
#include <stdexcept>
#include <string_view>

#include "chordcl/music/spelling.hpp"
#include "music/harte.hpp"
#include "music/suffix.hpp"
#include "music/symbol_text.hpp"

namespace chordcl::music {
namespace {

using DegreeNames = std::array<const char*, 7>;
constexpr DegreeNames kArabic{"1", "2", "3", "4", "5", "6", "7"};
constexpr DegreeNames kUpperRoman{"I", "II", "III", "IV", "V", "VI", "VII"};
constexpr DegreeNames kLowerRoman{"i", "ii", "iii", "iv", "v", "vi", "vii"};

/// An interval, given in fifths, as a degree of `scale`: "b7".
std::string degree_name(int fifths, const DegreeNames& names, Mode scale = Mode::Major) {
  const int step = (Note{fifths}.letter() - 'C' + 7) % 7;
  const int accidentals = Note{fifths + (scale == Mode::Minor ? 3 : 0)}.accidentals();
  return std::string(std::abs(accidentals), accidentals > 0 ? '#' : 'b') + names.at(step);
}

std::string numeral(const Chord& chord, Key key, Notation notation) {
  // On C or A no note is respelled for ease of reading, so a numeral is the same in every key.
  const Key plain{key.mode == Mode::Major ? 0 : 9, key.mode};
  const Chord moved{pitch_class(chord.root - key.tonic + plain.tonic), chord.quality, chord.bass};
  const int root = spell_root(moved, plain).fifths - spell_tonic(plain).fifths;
  const int bass = spell_bass(moved, plain).fifths - spell_tonic(plain).fifths;

  // Nashville numbers count in the major scale, Roman numerals in the key's own.
  const Mode scale = notation == Notation::Roman ? key.mode : Mode::Major;
  const std::string slash = chord.bass == 0 ? "" : "/" + degree_name(bass, kArabic, scale);
  const std::string ending = suffix(degrees_of(chord.quality), notation) + slash;
  if (notation == Notation::Nashville) return degree_name(root, kArabic) + ending;
  const bool diminished = triad(chord.quality) == Quality::Dim;
  const bool minor_third = diminished || triad(chord.quality) == Quality::Min;
  // "vii°" stands on the leading note in a minor key too.
  const bool on_leading_note = diminished && Note{root}.letter() == 'B';
  return degree_name(root, minor_third ? kLowerRoman : kUpperRoman,
                     on_leading_note ? Mode::Major : scale) +
         ending;
}

}  // namespace

std::string chord_name(const Chord& chord, std::optional<Key> key, Notation notation) {
  if (chord.is_none()) return "N.C.";
  if (key && notation != Notation::Letters) return numeral(chord, *key, notation);
  const std::string name = spell_root(chord, key).name() + suffix(degrees_of(chord.quality));
  return chord.bass == 0 ? name : name + "/" + spell_bass(chord, key).name();
}

std::string harte_label(const Chord& chord, std::optional<Key> key) {
  if (chord.is_none()) return "N";
  std::string label =
      spell_root(chord, key).name() + ":" + harte_quality(degrees_of(chord.quality));
  if (chord.bass == 0) return label;
  return label + "/" + degree_name(interval_in_fifths(chord.quality, chord.bass), kArabic);
}

std::string key_name(Key key) {
  return spell_tonic(key).name() + (key.mode == Mode::Major ? " major" : " minor");
}

std::string key_label(Key key) { return harte_label(tonic_chord(key), key); }

Key parse_key(std::string_view text) {
  std::string name = plain_signs(text);
  std::erase_if(name, [](char c) { return c == ' ' || c == ':'; });
  std::string_view rest = name;
  if (const std::optional tonic = take_note(rest)) {
    const bool minor = take(rest, {"minor", "Minor", "min", "Min", "mi", "-"}) ||
                       (!rest.starts_with("ma") && take(rest, {"m"}));
    if (!minor) take(rest, {"major", "Major", "maj", "Maj", "M"});
    if (rest.empty()) return {pitch_class(7 * *tonic), minor ? Mode::Minor : Mode::Major, *tonic};
  }
  throw std::invalid_argument("a key such as Bb or F#m");
}

Chord tonic_chord(Key key) {
  return {key.tonic, key.mode == Mode::Major ? Quality::Maj : Quality::Min};
}

}  // namespace chordcl::music
