#pragma once

#include <random>
#include <sstream>
#include <string>
#include <vector>

#include "chordcl/music/symbol.hpp"
#include "chordcl/music/timed_chord.hpp"
#include "music/degrees.hpp"

namespace chordcl::music {

inline Chord named(const std::string& name) { return parse_chord(name); }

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

/// Named qualities with up to five of any degrees put in or left out, over any bass.
inline std::vector<Chord> random_chords(int count) {
  std::mt19937 generator(12);
  const auto below = [&](std::size_t limit) { return static_cast<int>(generator() % limit); };
  std::vector<Chord> chords;
  while (std::ssize(chords) < count) {
    Degrees degrees = degrees_of(static_cast<Quality>(below(kAllQualities)));
    for (int changes = below(6); changes > 0; --changes) {
      const Degree degree = kDegrees.at(below(kDegrees.size()));
      degrees.has(degree) ? degrees.omit(degree) : degrees.add(degree);
    }
    chords.push_back({below(kPitchClasses), quality_of(degrees), below(2) * below(kPitchClasses)});
  }
  return chords;
}

/// Every root and named quality, over every bass note.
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
