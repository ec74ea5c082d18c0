#pragma once

#include <bitset>
#include <cstdint>
#include <span>

namespace chordcl::music {

/// Pitch classes count semitones from C.
inline constexpr int kPitchClasses = 12;
using PitchSet = std::bitset<kPitchClasses>;

constexpr int pitch_class(int semitones) {
  return (semitones % kPitchClasses + kPitchClasses) % kPitchClasses;
}

/// In the order of the model's outputs.
enum class Quality : std::uint8_t {
  Maj,
  Min,
  Dom7,
  Maj7,
  Min7,
  Maj6,
  Min6,
  Dim,
  Aug,
  Dim7,
  HalfDim7,
  MinMaj7,
  Sus2,
  Sus4,
  // The model does not hear these; they come from people's corrections.
  Power,
  Dom7Sus4,
  Dom7Flat5,
  Aug7,
  Add9,
  MinAdd9,
  Maj6Add9,
  Dom9,
  Maj9,
  Min9,
  Dom9Sus4,
  Dom7Flat9,
  Dom7Sharp9,
  Dom11,
  Min11,
  Dom13,
};
/// How many qualities the model hears, and how many can be written.
inline constexpr int kQualities = 14;
inline constexpr int kAllQualities = 30;

/// The qualities that the matcher may choose from.
enum class Vocabulary : std::uint8_t { MajMin, Sevenths, Full };

/// A chord as it sounds, without spelling. The default value is "no chord".
struct Chord {
  int root = -1;
  Quality quality = Quality::Maj;
  /// Semitones from the root up to the bass note; 0 is root position.
  int bass = 0;

  [[nodiscard]] bool is_none() const { return root < 0; }
  bool operator==(const Chord&) const = default;
};

/// Semitones above the root, ascending from 0. A ninth is 14.
std::span<const int> intervals(Quality quality);

/// The triad that a quality extends: Maj for Dom7, Dim for HalfDim7. A power chord stays one.
Quality triad(Quality quality);

PitchSet pitch_classes(const Chord& chord);

}  // namespace chordcl::music
