#pragma once

#include <random>
#include <string>
#include <utility>
#include <vector>

#include "chordcl/sheet.hpp"
#include "tests/music/progressions.hpp"

namespace chordcl::test {

/// A section's letter, its name, and a chord for each bar.
struct Part {
  std::string label;
  std::string name;
  std::string chords;
};

/// At 120 bpm, so that a bar lasts two seconds.
inline Song song_of_parts(const std::vector<Part>& parts, double confidence = 1) {
  Song song;
  song.title = "Song";
  std::string all;
  for (const auto& [label, name, chords] : parts) {
    all += chords + " ";
    const double start = std::exchange(song.end, music::progression(all).back().end);
    song.sections.push_back({start, song.end, label, name});
  }
  song.chords = music::progression(all);
  for (music::TimedChord& timed : song.chords)
    timed.confidence = timed.triad_confidence = confidence;
  song.keys = {{0, song.end, {}}};
  song.rhythm = music::strict_rhythm(song.chords, 120, music::Metre::FourFour);
  return song;
}

/// Loops, endings and returns of all lengths, with a stray chord here and there.
inline Song random_song(unsigned seed) {
  std::mt19937 random(seed);
  const auto below = [&](std::size_t limit) { return random() % limit; };
  const std::vector<std::string> names{"C", "Dm7", "Em", "F", "G7", "Am"};
  std::vector<std::vector<std::string>> loops(3);
  for (auto& loop : loops) {
    for (std::size_t bar = 1 + below(8); bar > 0; --bar) loop.push_back(names[below(6)]);
  }
  std::vector<Part> parts(1 + below(8));
  for (Part& part : parts) {
    const std::size_t kind = below(3);
    part.label = std::string(1, static_cast<char>('A' + kind));
    const std::size_t bars = loops[kind].size() * (1 + below(4)) + below(3) / 2;
    for (std::size_t bar = 0; bar < bars; ++bar) {
      const bool strays = below(bar + 2 >= bars ? 3 : 20) == 0;
      part.chords += (strays ? names[below(6)] : loops[kind][bar % loops[kind].size()]) + " ";
    }
  }
  return song_of_parts(parts, seed % 2 == 0 ? 1 : 0.7);
}

}  // namespace chordcl::test
