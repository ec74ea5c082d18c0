#pragma once

#include <optional>
#include <string>
#include <vector>

#include "chordcl/music/chord.hpp"
#include "chordcl/music/key.hpp"

namespace chordcl::music {

/// A spelled pitch class: its place on the line of fifths. F is -1, C is 0, G is 1 and C# is 7.
struct Note {
  int fifths = 0;

  [[nodiscard]] char letter() const;
  /// Sharps are positive, flats negative.
  [[nodiscard]] int accidentals() const;
  /// "F#", "Bb"
  [[nodiscard]] std::string name() const;
};

Note spell_tonic(Key key);

/// Sharps are positive, flats negative.
int key_signature(Key key);

/// Without a key, these give the commonest spelling. The chord must not be "no chord".
Note spell_note(int pitch, std::optional<Key> key = {});
Note spell_root(const Chord& chord, std::optional<Key> key = {});
Note spell_bass(const Chord& chord, std::optional<Key> key = {});

/// From the root upwards, then a bass note that is outside the chord. Empty for "no chord".
std::vector<std::string> note_names(const Chord& chord, std::optional<Key> key = {});

/// The interval from a chord's root to its note `semitones` higher, in fifths.
int interval_in_fifths(Quality quality, int semitones);

}  // namespace chordcl::music
