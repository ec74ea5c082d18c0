#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace chordcl::music {

enum class Metre : std::uint8_t { FourFour, ThreeFour, SixEight, TwoFour, TwelveEight };

/// Whether the beat is a dotted quarter note.
constexpr bool is_compound(Metre metre) {
  return metre == Metre::SixEight || metre == Metre::TwelveEight;
}

/// 6/8 is counted in two, and 12/8 in four.
constexpr int beats_per_bar(Metre metre) {
  if (metre == Metre::FourFour || metre == Metre::TwelveEight) return 4;
  return metre == Metre::ThreeFour ? 3 : 2;
}

/// "6/8"
std::string metre_name(Metre metre);
/// The time signature of a bar of that metre which has `beats` beats: "2/4", "9/8".
std::string time_signature(Metre metre, int beats);
/// Throws `std::invalid_argument` with what it expects.
Metre parse_metre(std::string_view text);

struct Beat {
  double time = 0;
  /// 1 is the downbeat.
  int position = 1;
};

/// A stretch of unbroken beats in one tempo and metre, such as one song of a concert.
struct Pulse {
  /// The times of its first and its last beat.
  double start = 0;
  double end = 0;
  /// Beats a minute.
  double tempo = 0;
  Metre metre = Metre::FourFour;
};

struct Rhythm {
  /// Those of the longest pulse.
  double tempo = 0;
  Metre metre = Metre::FourFour;
  std::vector<Beat> beats;
  /// In order. Empty if all beats are one pulse.
  std::vector<Pulse> pulses = {};
};

/// The last pulse that has begun by `time`, or else the first. There must be beats.
Pulse pulse_at(const Rhythm& rhythm, double time);

/// The limits of a hinted tempo, in beats a minute.
inline constexpr double kSlowestTempo = 20;
inline constexpr double kFastestTempo = 400;

/// What the user knows better.
struct RhythmHints {
  std::optional<double> tempo;
  std::optional<Metre> metre;
};

}  // namespace chordcl::music
