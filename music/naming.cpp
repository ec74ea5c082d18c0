#include "chordcl/music/naming.hpp"

#include <array>
#include <cstdlib>
#include <stdexcept>
#include <string_view>

#include "chordcl/music/harte.hpp"
#include "chordcl/music/spelling.hpp"

namespace chordcl::music {
namespace {

struct Suffixes {
  const char* harte;
  const char* letters;
  const char* roman;
  const char* nashville;
};

// A Roman numeral's case tells the third. "I6" would be read as an inversion, and "57" as a number.
constexpr std::array<Suffixes, kAllQualities> kSuffixes{{
    {"maj", "", "", ""},
    {"min", "m", "", "m"},
    {"7", "7", "7", "⁷"},
    {"maj7", "maj7", "maj7", "maj7"},
    {"min7", "m7", "7", "m7"},
    {"maj6", "6", "add6", "⁶"},
    {"min6", "m6", "add6", "m6"},
    {"dim", "dim", "°", "dim"},
    {"aug", "aug", "+", "aug"},
    {"dim7", "dim7", "°7", "dim7"},
    {"hdim7", "m7b5", "ø7", "m7b5"},
    {"minmaj7", "mMaj7", "maj7", "mMaj7"},
    {"sus2", "sus2", "sus2", "sus2"},
    {"sus4", "sus4", "sus4", "sus4"},
    {"5", "5", "5", "⁵"},
    {"sus4(b7)", "7sus4", "7sus4", "⁷sus4"},
    {"(3,b5,b7)", "7b5", "7b5", "⁷b5"},
    {"aug(b7)", "aug7", "+7", "aug7"},
    {"maj(9)", "add9", "add9", "add9"},
    {"min(9)", "madd9", "add9", "madd9"},
    {"maj6(9)", "6add9", "add6add9", "⁶add9"},
    {"9", "9", "9", "⁹"},
    {"maj9", "maj9", "maj9", "maj9"},
    {"min9", "m9", "9", "m9"},
    {"sus4(b7,9)", "9sus4", "9sus4", "⁹sus4"},
    {"7(b9)", "7b9", "7b9", "⁷b9"},
    {"7(#9)", "7#9", "7#9", "⁷#9"},
    {"11", "11", "11", "¹¹"},
    {"min11", "m11", "11", "m11"},
    {"13", "13", "13", "¹³"},
}};

using DegreeNames = std::array<const char*, 7>;
constexpr DegreeNames kArabic{"1", "2", "3", "4", "5", "6", "7"};
constexpr DegreeNames kUpperRoman{"I", "II", "III", "IV", "V", "VI", "VII"};
constexpr DegreeNames kLowerRoman{"i", "ii", "iii", "iv", "v", "vi", "vii"};

const Suffixes& suffixes(Quality quality) {
  return kSuffixes.at(static_cast<std::size_t>(quality));
}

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
  if (notation == Notation::Nashville) {
    return degree_name(root, kArabic) + suffixes(chord.quality).nashville + slash;
  }
  const bool diminished = triad(chord.quality) == Quality::Dim;
  const bool minor_third = diminished || triad(chord.quality) == Quality::Min;
  const bool on_leading_note = diminished && root == 5;
  return degree_name(root, minor_third ? kLowerRoman : kUpperRoman,
                     on_leading_note ? Mode::Major : scale) +
         suffixes(chord.quality).roman + slash;
}

}  // namespace

std::string chord_name(const Chord& chord, std::optional<Key> key, Notation notation) {
  if (chord.is_none()) return "N.C.";
  if (key && notation != Notation::Letters) return numeral(chord, *key, notation);
  const std::string name = spell_root(chord, key).name() + suffixes(chord.quality).letters;
  return chord.bass == 0 ? name : name + "/" + spell_bass(chord, key).name();
}

std::string harte_label(const Chord& chord, std::optional<Key> key) {
  if (chord.is_none()) return "N";
  std::string label = spell_root(chord, key).name() + ":" + suffixes(chord.quality).harte;
  if (chord.bass == 0) return label;
  return label + "/" + degree_name(interval_in_fifths(chord.quality, chord.bass), kArabic);
}

std::string key_name(Key key) {
  return spell_tonic(key).name() + (key.mode == Mode::Major ? " major" : " minor");
}

std::string key_label(Key key) { return harte_label(tonic_chord(key), key); }

Key parse_key(std::string_view text) {
  std::string name(text);
  if (name.ends_with("major") || name.ends_with("minor")) name.resize(name.size() - 2);
  std::erase(name, ' ');
  try {
    const Chord chord = nearest_chord(parse_label(name));
    const Key key{chord.root, chord.quality == Quality::Min ? Mode::Minor : Mode::Major};
    if (!chord.is_none() && chord == tonic_chord(key)) return key;
  } catch (const std::invalid_argument&) {
    // The message about chords would mislead.
  }
  throw std::invalid_argument("a key such as Bb or F#m");
}

Chord tonic_chord(Key key) {
  return {key.tonic, key.mode == Mode::Major ? Quality::Maj : Quality::Min};
}

}  // namespace chordcl::music
