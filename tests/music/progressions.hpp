#pragma once

#include <sstream>
#include <string>
#include <vector>

#include "chordcl/music/harte.hpp"
#include "chordcl/music/timed_chord.hpp"

namespace chordcl::music {

inline Chord named(const std::string& name) { return nearest_chord(parse_label(name)); }

/// Chords of two seconds each, from names with spaces between them.
inline std::vector<TimedChord> progression(const std::string& names) {
  std::vector<TimedChord> chords;
  std::istringstream words(names);
  for (std::string name; words >> name;) {
    const double start = chords.empty() ? 0 : chords.back().end;
    chords.push_back({start, start + 2, named(name)});
  }
  return chords;
}

inline std::string repeated(const std::string& names, int times) {
  std::string all;
  for (int time = 0; time < times; ++time) all += names + " ";
  return all;
}

/// Every root and quality, over every bass note.
inline std::vector<Chord> every_chord() {
  std::vector<Chord> chords;
  for (int root = 0; root < kPitchClasses; ++root) {
    for (int quality = 0; quality < kAllQualities; ++quality) {
      for (int bass = 0; bass < kPitchClasses; ++bass) {
        chords.push_back({root, static_cast<Quality>(quality), bass});
      }
    }
  }
  return chords;
}

}  // namespace chordcl::music
