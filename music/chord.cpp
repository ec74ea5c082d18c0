#include "chordcl/music/chord.hpp"

#include <array>

namespace chordcl::music {
namespace {

struct Structure {
  std::array<int, 7> intervals;
  std::size_t size;
  Quality triad;
};

constexpr std::array<Structure, kAllQualities> kStructures{{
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
    {{0, 7}, 2, Quality::Power},
    {{0, 5, 7, 10}, 4, Quality::Sus4},
    {{0, 4, 6, 10}, 4, Quality::Maj},
    {{0, 4, 8, 10}, 4, Quality::Aug},
    {{0, 4, 7, 14}, 4, Quality::Maj},
    {{0, 3, 7, 14}, 4, Quality::Min},
    {{0, 4, 7, 9, 14}, 5, Quality::Maj},
    {{0, 4, 7, 10, 14}, 5, Quality::Maj},
    {{0, 4, 7, 11, 14}, 5, Quality::Maj},
    {{0, 3, 7, 10, 14}, 5, Quality::Min},
    {{0, 5, 7, 10, 14}, 5, Quality::Sus4},
    {{0, 4, 7, 10, 13}, 5, Quality::Maj},
    {{0, 4, 7, 10, 15}, 5, Quality::Maj},
    {{0, 4, 7, 10, 14, 17}, 6, Quality::Maj},
    {{0, 3, 7, 10, 14, 17}, 6, Quality::Min},
    {{0, 4, 7, 10, 14, 17, 21}, 7, Quality::Maj},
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
