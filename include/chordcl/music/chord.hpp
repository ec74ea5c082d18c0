#pragma once

#include <array>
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

/// The degrees above a root. The first are in the order of the model's outputs. Any other set of
/// degrees that people write is a value too, far beyond the named ones: never index by a quality
/// that came from `parse_chord`.
enum class Quality : std::uint32_t {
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
  // These have no output of their own.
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
/// How many qualities have an output of the model, and how many have a name.
inline constexpr int kQualities = 14;
inline constexpr int kAllQualities = 30;

/// The qualities that the matcher may choose from.
enum class Vocabulary : std::uint8_t { MajMin, Sevenths, Full };

/// A chord as it sounds, without the spelling of its root and bass. The default value is "no
/// chord".
struct Chord {
  int root = -1;
  Quality quality = Quality::Maj;
  /// Semitones from the root up to the bass note; 0 is root position.
  int bass = 0;

  [[nodiscard]] bool is_none() const { return root < 0; }
  bool operator==(const Chord&) const = default;
};

/// Semitones above the root, ascending. A ninth is 14.
struct Intervals {
  std::array<int, std::size_t{2} * kPitchClasses> semitones{};
  std::size_t count = 0;

  [[nodiscard]] const int* begin() const { return semitones.data(); }
  [[nodiscard]] const int* end() const { return begin() + count; }
  [[nodiscard]] std::size_t size() const { return count; }
  [[nodiscard]] int back() const { return semitones.at(count - 1); }
  int operator[](std::size_t index) const { return semitones.at(index); }
};

Intervals intervals(Quality quality);

/// The triad that a quality extends: Maj for Dom7, Dim for HalfDim7. Without a third, a
/// second or a fourth it is Power.
Quality triad(Quality quality);

/// The quality with an output of the model that is left without the colour: Dom7 for Dom13, Sus4
/// for Dom7Sus4, Maj for Power.
Quality core(Quality quality);

PitchSet pitch_classes(const Chord& chord);

}  // namespace chordcl::music
