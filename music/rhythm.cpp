#include "chordcl/music/rhythm.hpp"

#include <algorithm>
#include <stdexcept>

namespace chordcl::music {

std::string metre_name(Metre metre) { return time_signature(metre, beats_per_bar(metre)); }

std::string time_signature(Metre metre, int beats) {
  return is_compound(metre) ? std::to_string(3 * beats) + "/8" : std::to_string(beats) + "/4";
}

Metre parse_metre(std::string_view text) {
  using enum Metre;
  for (const Metre metre : {FourFour, ThreeFour, SixEight, TwoFour, TwelveEight}) {
    if (text == metre_name(metre)) return metre;
  }
  throw std::invalid_argument("one of 4/4, 3/4, 6/8, 2/4, 12/8");
}

Pulse pulse_at(const Rhythm& rhythm, double time) {
  if (rhythm.pulses.empty()) {
    return {rhythm.beats.front().time, rhythm.beats.back().time, rhythm.tempo, rhythm.metre};
  }
  const auto next = std::ranges::upper_bound(rhythm.pulses, time, {}, &Pulse::start);
  return next == rhythm.pulses.begin() ? *next : *std::prev(next);
}

}  // namespace chordcl::music
