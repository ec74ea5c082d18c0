#include "chordcl/music/key.hpp"

#include <algorithm>
#include <array>

#include "chordcl/music/spelling.hpp"

namespace chordcl::music {
namespace {

/// The seconds of the chords whose triads belong to `key`.
double seconds_in(Key key, std::span<const TimedChord> chords) {
  double seconds = 0;
  for (const TimedChord& timed : chords) {
    const Chord plain{timed.chord.root, triad(timed.chord.quality)};
    const bool dominant = plain == Chord{pitch_class(key.tonic + 7)};
    if (!plain.is_none() && (dominant || (pitch_classes(plain) & ~scale_of(key)).none())) {
      seconds += timed.end - timed.start;
    }
  }
  return seconds;
}

}  // namespace

bool Key::operator==(const Key& other) const {
  return mode == other.mode && spell_tonic(*this).fifths == spell_tonic(other).fifths;
}

std::optional<Key> main_key(std::span<const TimedKey> keys) {
  if (keys.empty()) return std::nullopt;
  std::array<std::array<double, kPitchClasses>, 2> seconds{};
  const auto total = [&](const TimedKey& timed) -> double& {
    return seconds.at(static_cast<int>(timed.key.mode)).at(timed.key.tonic);
  };
  for (const TimedKey& timed : keys) total(timed) += timed.end - timed.start;
  return std::ranges::max_element(keys, {}, total)->key;
}

std::optional<Key> key_at(std::span<const TimedKey> keys, double time) {
  if (keys.empty()) return std::nullopt;
  const auto found = std::ranges::upper_bound(keys, time, {}, &TimedKey::end);
  return found == keys.end() ? keys.back().key : found->key;
}

PitchSet scale_of(Key key) {
  const PitchSet steps(key.mode == Mode::Major ? 0b1010'1011'0101 : 0b0101'1010'1101);
  return steps << key.tonic | steps >> (kPitchClasses - key.tonic);
}

bool fits_key(std::span<const TimedChord> chords, Key key) {
  double best = 0;
  for (int tonic = 0; tonic < kPitchClasses; ++tonic) {
    best = std::max(best, seconds_in({tonic}, chords));
  }
  // Songs borrow many chords, but rarely hold half as much more of another key's than their own.
  constexpr double kEnough = 0.55;
  return seconds_in(key, chords) >= kEnough * best;
}

}  // namespace chordcl::music
