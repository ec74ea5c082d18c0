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

/// Whether that root begins or ends the piece, or fills a quarter of it.
bool dwells_on(int root, std::span<const TimedChord> chords) {
  std::vector<int> roots;
  double own = 0;
  double all = 0;
  for (const TimedChord& timed : chords) {
    if (timed.chord.is_none()) continue;
    roots.push_back(timed.chord.root);
    all += timed.end - timed.start;
    if (timed.chord.root == root) own += timed.end - timed.start;
  }
  return roots.empty() || roots.front() == root || roots.back() == root || own > all / 4;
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
  // A modal song or a blues has few chords of its key's scale, but it dwells on its tonic.
  return seconds_in(key, chords) >= (dwells_on(key.tonic, chords) ? 0.3 : 0.8) * best;
}

}  // namespace chordcl::music
