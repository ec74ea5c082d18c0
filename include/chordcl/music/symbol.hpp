#pragma once

#include <optional>
#include <string_view>

#include "chordcl/music/chord.hpp"
#include "chordcl/music/key.hpp"

namespace chordcl::music {

/// A chord as somebody wrote it.
struct Symbol {
  Chord chord;
  /// The root's spelling, as a place on the line of fifths.
  int root_fifths = 0;
  /// "X": a sound that has no name as a chord. `chord` is then "no chord".
  bool unknown = false;
  /// It ended in "?".
  bool doubtful = false;
};

/// Reads a lead-sheet symbol ("Am7/C", "C6/9", "G7(♭13)", "N.C.") or a Harte label ("A:min7/b3",
/// "Bb:(1,5)", "N"), and keeps every note. Given a key, it also reads Nashville numbers and Roman
/// numerals. Throws `std::invalid_argument` with the cause.
Symbol parse_symbol(std::string_view text, std::optional<Key> key = {});

/// The same, for the chord alone.
Chord parse_chord(std::string_view text, std::optional<Key> key = {});

}  // namespace chordcl::music
