#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "chordcl/music/chord.hpp"
#include "chordcl/music/key.hpp"
#include "chordcl/music/naming.hpp"
#include "chordcl/music/timed_chord.hpp"

namespace chordcl::music {

inline constexpr int kHighestCapo = 11;

/// How the player wants chords. `transpose` and `simplify` change what sounds; `capo` and
/// `notation` only change what is shown.
struct Display {
  /// Semitones.
  int transpose = 0;
  /// A fret, or 0 for none.
  int capo = 0;
  bool simplify = false;
  Notation notation = Notation::Letters;
};

Chord transposed(Chord chord, int semitones);
std::optional<Key> transposed(std::optional<Key> key, int semitones);

/// What is left of `chord` in a vocabulary: the smaller ones have no colours and no slash chords.
/// There a chord without a third gets that of `key`, or without a key a major third.
Chord in_vocabulary(const Chord& chord, Vocabulary vocabulary, std::optional<Key> key = {});

/// The chord that `heard` becomes: transposed, and with `simplify` a triad in root position. A
/// power chord then gets the third of `key`, which is the key as heard.
Chord sounding(const Chord& heard, const Display& display, std::optional<Key> key = {});

/// The same for a whole piece. Neighbours and alternatives that become equal are merged.
std::vector<TimedChord> sounding(std::span<const TimedChord> heard, const Display& display,
                                 std::span<const TimedKey> keys = {});

/// The name to show for a sounding chord in a sounding key: the shape to play behind the capo.
std::string shown_name(const Chord& chord, std::optional<Key> key, const Display& display);

}  // namespace chordcl::music
