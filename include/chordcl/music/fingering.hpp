#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "chordcl/music/chord.hpp"

namespace chordcl::music {

enum class Fretted : std::uint8_t { Guitar, Ukulele };

/// MIDI notes in standard tuning, in the order of a diagram's strings from the left.
std::span<const int> open_strings(Fretted instrument);

struct Fingering {
  static constexpr int kMuted = -1;
  /// For each string: `kMuted`, 0 for open, or a fret.
  std::vector<int> frets;
  /// For each string: 1 (index) to 4, or 0 for none. One finger on several strings is a barre.
  std::vector<int> fingers;

  /// How hard it is for the hand: up to 5 for a guitar's open chords, from 6 for its barre chords.
  [[nodiscard]] double effort() const;
  /// The top fret of a diagram that is four frets tall.
  [[nodiscard]] int diagram_fret() const;
};

/// The familiar or else the easiest shape for `chord`, which must not be "no chord". A guitar's
/// lowest note is the chord's bass; a ukulele has no bass and plays the chord above the slash. A
/// chord of four or more notes may lose its perfect fifth, and an 11 or 13 its ninth. What no
/// hand can hold loses its foreign bass note, and then the notes that say least.
Fingering fingering(const Chord& chord, Fretted instrument);

/// MIDI notes, ascending: the bass for the left hand, then the chord near middle C for the right.
/// Every note sounds, but for the third of an 11 and the eleventh of a major 13, which would clash.
std::vector<int> piano_voicing(const Chord& chord);

}  // namespace chordcl::music
