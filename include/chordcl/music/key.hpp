#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "chordcl/music/timed_chord.hpp"

namespace chordcl::music {

enum class Mode : std::uint8_t { Major, Minor };

struct Key {
  /// A pitch class.
  int tonic = 0;
  Mode mode = Mode::Major;
  /// The tonic that a person named, as a place on the line of fifths: -6 makes it Gb and not F#. It
  /// counts only while the key is on that pitch, so it survives a transposition there and back.
  int written_tonic = 0;

  /// Gb major is not F# major.
  bool operator==(const Key& other) const;
};

struct TimedKey {
  double start = 0;
  double end = 0;
  Key key;
};

/// The key that lasts longest.
std::optional<Key> main_key(std::span<const TimedKey> keys);

std::optional<Key> key_at(std::span<const TimedKey> keys, double time);

/// The notes of the major or the natural minor scale.
PitchSet scale_of(Key key);

/// False if the chords are plainly in another key, as when `key` was meant to transpose them.
bool fits_key(std::span<const TimedChord> chords, Key key);

}  // namespace chordcl::music
