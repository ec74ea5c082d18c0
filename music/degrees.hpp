#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "chordcl/music/chord.hpp"

namespace chordcl::music {

/// A step of the major scale above a root, from 1 to 13, raised or lowered by `alter` semitones.
struct Degree {
  int number = 1;
  int alter = 0;

  [[nodiscard]] constexpr int semitones() const {
    return std::array{0, 2, 4, 5, 7, 9, 11}.at((number - 1) % 7) + (number - 1) / 7 * 12 + alter;
  }
  [[nodiscard]] int fifths() const { return (2 * number - 1) % 7 - 1 + 7 * alter; }
  /// "b7"
  [[nodiscard]] std::string name() const;
  bool operator==(const Degree&) const = default;
};

/// The degrees that keep their spelling, ascending. Any other is taken as the one that sounds
/// alike.
inline constexpr auto kDegrees = std::to_array<Degree>(
    {{1}, {2, -1}, {2},    {3, -1},  {2, 1},  {3},     {4, -1}, {4},      {5, -1}, {4, 1},
     {5}, {6, -1}, {5, 1}, {6},      {7, -2}, {7, -1}, {6, 1},  {7},      {8},     {9, -1},
     {9}, {9, 1},  {10},   {11, -1}, {11},    {11, 1}, {12},    {13, -1}, {13},    {13, 1}});

/// The notes of a chord above its root.
struct Degrees {
  /// One for each of `kDegrees`, and then this mark of "Am7(no3)": a minor third that is left out.
  static constexpr std::uint32_t kSilentMinorThird = 1U << kDegrees.size();
  std::uint32_t bits = 0;

  constexpr Degrees() = default;
  /// From a list such as "1,b3,5".
  // NOLINTNEXTLINE(google-explicit-constructor): tables of chords are written as such lists.
  constexpr Degrees(const char* list) {
    Degree degree{0};
    for (const char c : std::string_view(list)) {
      if (c == 'b' || c == '#') degree.alter += c == '#' ? 1 : -1;
      if (c >= '0' && c <= '9') degree.number = 10 * degree.number + c - '0';
      if (c != ',') continue;
      add(degree);
      degree = {0};
    }
    add(degree);
  }

  constexpr void add(Degree degree) { bits |= bit(degree); }
  constexpr void remove(Degree degree) { bits &= ~bit(degree); }
  [[nodiscard]] constexpr bool has(Degree degree) const { return (bits & bit(degree)) != 0; }
  /// Whether its third, sounding or not, is minor.
  [[nodiscard]] constexpr bool is_minor() const {
    return (bits & kSilentMinorThird) != 0 || (has({3, -1}) && !has({3}));
  }
  /// Leaves a degree out, and remembers if it was the minor third.
  void omit(Degree degree);
  /// Ascending.
  [[nodiscard]] std::vector<Degree> list() const;
  bool operator==(const Degrees&) const = default;

 private:
  static constexpr std::uint32_t bit(Degree degree) {
    for (std::size_t index = 0; index < kDegrees.size(); ++index) {
      if (kDegrees[index] == degree) return 1U << index;
    }
    const int semitones = degree.semitones();
    const bool in_range = semitones >= 0 && semitones <= kDegrees.back().semitones();
    std::size_t index = 0;
    while (kDegrees[index].semitones() != (in_range ? semitones : pitch_class(semitones))) ++index;
    return 1U << index;
  }
};

Degrees degrees_of(Quality quality);
/// The named quality of those degrees, or else one that holds them.
Quality quality_of(Degrees degrees);

/// A chord that some notation has a word for.
struct Stem {
  Degrees degrees;
  std::string_view text;
};

/// A chord told as a stem and what differs from it.
struct Departure {
  Stem stem;
  std::vector<Degree> omitted = {};
  std::vector<Degree> added = {};

  /// Whether `degree` is one of a pair such as an omitted 5 and an added b5.
  [[nodiscard]] bool is_altered(Degree degree) const;
};

/// From the stem that needs the least said. `stems` must have a minor one and another.
Departure depart(Degrees degrees, std::span<const Stem> stems);

}  // namespace chordcl::music
