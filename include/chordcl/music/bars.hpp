#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "chordcl/music/rhythm.hpp"
#include "chordcl/music/timed_chord.hpp"

namespace chordcl::music {

struct BarChord {
  /// Which of the piece's chords.
  std::size_t index = 0;
  /// Counted from 0 within the bar.
  int first_beat = 0;
  int beats = 1;
};

struct Bar {
  /// The time of each beat, then of the bar's end.
  std::vector<double> times;
  /// They fill the bar. A chord that is held from the bar before is there again.
  std::vector<BarChord> chords;
  Metre metre = Metre::FourFour;
  /// Which of `Rhythm::pulses` it belongs to.
  std::size_t pulse = 0;

  [[nodiscard]] int beats() const { return static_cast<int>(times.size()) - 1; }
  [[nodiscard]] double start() const { return times.front(); }
  [[nodiscard]] double end() const { return times.back(); }
  [[nodiscard]] double middle() const { return (start() + end()) / 2; }
};

/// Moves each change of chord to a beat. Where chords go on beyond the beats, so does the pulse.
/// A pulse's first and last bar may be short; bars without chords at its ends are left out.
std::vector<Bar> lay_into_bars(std::span<const TimedChord> chords, const Rhythm& rhythm);

/// A metronome's beats, for chords that come without sound. The first chord is on a downbeat.
std::optional<Rhythm> strict_rhythm(std::span<const TimedChord> chords, double tempo, Metre metre);

/// For music without a pulse: a bar of one beat for each chord, however long.
std::vector<Bar> free_bars(std::span<const TimedChord> chords);

}  // namespace chordcl::music
