#pragma once

#include <string_view>

#include "chordcl/music/chord.hpp"

namespace chordcl::music {

/// Any chord that Harte's syntax can write, without spelling. The default value is "no chord".
struct Label {
  int root = -1;
  /// Semitones above the root of the degrees within the octave, and of the bass.
  PitchSet notes = {};
  /// The same with ninths, elevenths and thirteenths folded in.
  PitchSet extended_notes = {};
  /// Semitones from the root up to the bass note.
  int bass = 0;
  /// False for the B of "C/B", which sounds only because it is the bass.
  bool bass_in_chord = true;
  /// "X": a sound that has no name as a chord.
  bool unknown = false;

  bool operator==(const Label&) const = default;
};

/// Reads "A:min7/b3", "Bb:(1,5)", "N" or "X", and also names as musicians type them ("Am7/C").
/// Throws `std::invalid_argument` with the cause.
Label parse_label(std::string_view text);

/// The chord of our vocabulary that stands in best for `label`. "X" becomes "no chord".
Chord nearest_chord(const Label& label);

}  // namespace chordcl::music
