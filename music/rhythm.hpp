#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "music/onsets.hpp"
#include "music/timed_chord.hpp"

namespace chordcl::music {

enum class Metre : std::uint8_t { FourFour, ThreeFour, SixEight };
inline constexpr int kMetres = 3;

/// 6/8 is counted in two dotted quarter notes.
constexpr int beats_per_bar(Metre metre) {
  return metre == Metre::FourFour ? 4 : metre == Metre::ThreeFour ? 3 : 2;
}

struct Beat {
  double time = 0;
  /// 1 is the downbeat.
  int position = 1;
};

struct Rhythm {
  /// Beats a minute.
  double tempo = 0;
  Metre metre = Metre::FourFour;
  std::vector<Beat> beats;
};

/// The limits of a hinted tempo, in beats a minute.
inline constexpr double kSlowestTempo = 20;
inline constexpr double kFastestTempo = 400;

/// What the user knows better.
struct RhythmHints {
  std::optional<double> tempo;
  std::optional<Metre> metre;
};

/// Beats and bars, or nothing for music without a steady pulse. With a hinted tempo the beats
/// follow the music within 12% of it, whether or not a pulse is heard.
std::optional<Rhythm> track_rhythm(const Onsets& onsets, std::span<const TimedChord> chords,
                                   const RhythmHints& hints);

}  // namespace chordcl::music
