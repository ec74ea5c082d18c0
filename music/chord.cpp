#include "music/chord.hpp"

#include <array>

namespace chordcl::music {
namespace {

struct Structure {
  std::array<int, 4> intervals;
  std::size_t size;
  Quality triad;
};

constexpr std::array<Structure, kQualities> kStructures{{
    {{0, 4, 7}, 3, Quality::Maj},
    {{0, 3, 7}, 3, Quality::Min},
    {{0, 4, 7, 10}, 4, Quality::Maj},
    {{0, 4, 7, 11}, 4, Quality::Maj},
    {{0, 3, 7, 10}, 4, Quality::Min},
    {{0, 4, 7, 9}, 4, Quality::Maj},
    {{0, 3, 7, 9}, 4, Quality::Min},
    {{0, 3, 6}, 3, Quality::Dim},
    {{0, 4, 8}, 3, Quality::Aug},
    {{0, 3, 6, 9}, 4, Quality::Dim},
    {{0, 3, 6, 10}, 4, Quality::Dim},
    {{0, 3, 7, 11}, 4, Quality::Min},
    {{0, 2, 7}, 3, Quality::Sus2},
    {{0, 5, 7}, 3, Quality::Sus4},
}};

const Structure& structure(Quality quality) {
  return kStructures.at(static_cast<std::size_t>(quality));
}

}  // namespace

std::span<const int> intervals(Quality quality) {
  return std::span(structure(quality).intervals).first(structure(quality).size);
}

Quality triad(Quality quality) { return structure(quality).triad; }

PitchSet pitch_classes(const Chord& chord) {
  PitchSet notes;
  if (chord.is_none()) return notes;
  for (const int interval : intervals(chord.quality)) notes.set(pitch_class(chord.root + interval));
  return notes.set(pitch_class(chord.root + chord.bass));
}

}  // namespace chordcl::music
