#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "chordcl/song.hpp"
#include "song/form/matrix.hpp"

namespace chordcl::song {

/// What the key finder is told: rows of a value for each pitch class. A change needs new weights.
enum KeyRow : std::uint8_t {
  /// Time on each kind of harmony, by its root. A bare one has no third: a power chord, or a note
  /// of a riff.
  MajorRow,
  MinorRow,
  DiminishedRow,
  SuspendedRow,
  BareRow,
  /// Those of them that have a minor seventh, or a major one.
  FlatSeventhRow,
  MajorSeventhRow,
  /// Time on each note and each bass; on notes heard beside the chord; on its notes not heard.
  NoteRow,
  BassRow,
  AddedRow,
  MissingRow,
  /// How often a harmony begins on each root.
  EntryRow,
  /// The first and the last harmony: major, minor or bare.
  FirstRow,
  LastRow = FirstRow + 3,
  /// Changes by their new root: whether each side is minor, then the step between the roots.
  ChangeRow = LastRow + 3,
  KeyRows = ChangeRow + 4 * music::kPitchClasses,
};

/// Neighbouring chords of one root and kind.
struct Harmony {
  double start = 0;
  double seconds = 0;
  int root = 0;
  KeyRow kind = MajorRow;
  /// In seconds.
  std::array<Chroma, EntryRow> times{};

  /// 1 for a usual bar. A long drone says no more than eight bars.
  [[nodiscard]] double weight() const { return std::min(seconds, 16.0) / 2; }
};

/// The evidence may be null. Its frame 0 is at `start`.
std::vector<Harmony> harmonies_of(std::span<const music::TimedChord> chords,
                                  const Evidence* evidence, double start);

/// Adds what harmony `i`, and the change into it, say.
void add_key_cues(form::Matrix& cues, std::span<const Harmony> harmonies, std::size_t i);

/// Marks how a passage begins and ends.
void set_ends(form::Matrix& cues, const Harmony& first, const Harmony& last);

}  // namespace chordcl::song
