#include "song/implied_thirds.hpp"

#include <algorithm>

#include "chordcl/music/display.hpp"
#include "song/interpret.hpp"

namespace chordcl::song {

void imply_thirds(Song& song, std::span<const double> times) {
  if (times.empty()) return;
  using music::Quality;
  find_keys(song);
  for (const double time : times) {
    const auto timed = std::ranges::upper_bound(song.chords, time, {}, &music::TimedChord::end);
    const std::optional key = music::key_at(song.keys, time);
    if (timed == song.chords.end() || !key) continue;
    const music::Chord implied =
        music::in_vocabulary({timed->chord.root, Quality::Power}, music::Vocabulary::MajMin, key);
    // Both triads stand for the same two notes, so their confidences are summed.
    timed->chord = implied;
    for (music::Candidate& other : timed->alternatives) {
      const bool is_triad =
          other.chord.quality == Quality::Maj || other.chord.quality == Quality::Min;
      if (is_triad && other.chord.root == implied.root) other.chord = implied;
    }
  }
  song.chords = music::sounding(song.chords, {}, {});
}

}  // namespace chordcl::song
