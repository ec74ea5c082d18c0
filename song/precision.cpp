#include "song/precision.hpp"

namespace chordcl::song {
namespace {

void round_to(int decimals, double& value) { value = rounded(value, decimals); }

void round_to(int decimals, std::optional<double>& value) {
  if (value) round_to(decimals, *value);
}

void round_times(int decimals, auto& stretch) {
  round_to(decimals, stretch.start);
  round_to(decimals, stretch.end);
}

void round_rhythm(music::Rhythm& rhythm) {
  round_to(1, rhythm.tempo);
  for (music::Beat& beat : rhythm.beats) round_to(3, beat.time);
  for (music::Pulse& pulse : rhythm.pulses) {
    round_times(3, pulse);
    round_to(1, pulse.tempo);
  }
}

}  // namespace

void round_as_saved(Song& song) {
  round_times(6, song);
  round_to(2, song.tuning_hz);
  round_to(2, song.other_tuning_hz);
  for (music::TimedChord& timed : song.chords) {
    round_times(6, timed);
    round_to(3, timed.confidence);
    round_to(3, timed.triad_confidence);
    for (music::Candidate& other : timed.alternatives) round_to(3, other.confidence);
  }
  for (music::TimedKey& timed : song.keys) round_times(6, timed);
  if (song.rhythm) round_rhythm(*song.rhythm);
  for (music::Section& section : song.sections) round_times(3, section);
  for (LyricLine& line : song.lyrics) {
    round_times(3, line);
    for (TimedWord& word : line.words) round_times(3, word);
  }
}

}  // namespace chordcl::song
