#include "chordcl/music/capo.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "chordcl/music/display.hpp"
#include "chordcl/music/fingering.hpp"

namespace chordcl::music {

int easiest_capo(std::span<const TimedChord> chords) {
  // A guitarist drops a hard bass note before moving the capo for it.
  std::map<std::pair<int, Quality>, double> seconds;
  for (const auto& timed : chords) {
    if (timed.chord.is_none()) continue;
    seconds[{timed.chord.root, timed.chord.quality}] += timed.end - timed.start;
  }

  // Fitting a capo must be worth the trouble, and a high one thins the sound.
  std::array costs{0.0, 0.4, 0.45, 0.5, 0.6, 0.7, 1.0, 1.1};
  double total = 0;
  for (const auto& [chord, time] : seconds) total += time;
  for (int capo = 0; capo < std::ssize(costs); ++capo) {
    costs.at(capo) *= total;
    for (const auto& [chord, time] : seconds) {
      const Chord shape = transposed(Chord{chord.first, chord.second}, -capo);
      // Open chords are all easy enough; it is barres and stretches that a capo should remove.
      constexpr double kEasyEnough = 4;
      costs.at(capo) += time * std::max(fingering(shape, Fretted::Guitar).effort(), kEasyEnough);
    }
  }
  return static_cast<int>(std::ranges::min_element(costs) - costs.begin());
}

}  // namespace chordcl::music
