#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "chordcl/music/chord.hpp"
#include "chordcl/music/key.hpp"
#include "chordcl/music/symbol.hpp"

namespace chordcl::music {

enum class Notation : std::uint8_t { Letters, Roman, Nashville };

/// As musicians write it: "Am7", "D/F#", "N.C."; "vi7", "V/7"; "6m7", "5/7". The result is UTF-8.
/// Numerals need a key; without one every notation gives letters.
std::string chord_name(const Chord& chord, std::optional<Key> key = {},
                       Notation notation = Notation::Letters);

/// In Harte's syntax: "A:min7", "D:maj/3", "N".
std::string harte_label(const Chord& chord, std::optional<Key> key = {});

/// "F# minor"
std::string key_name(Key key);

/// "F#:min"
std::string key_label(Key key);

/// Reads "Bb", "F#m", "F#:min" or "F# minor", and keeps the spelling if a key signature has
/// it. Throws `std::invalid_argument`.
Key parse_key(std::string_view text);

/// The key's own triad.
Chord tonic_chord(Key key);

}  // namespace chordcl::music
