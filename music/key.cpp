#include "music/key.hpp"

#include <algorithm>
#include <array>

namespace chordcl::music {
namespace {

constexpr int kKeys = 2 * kPitchClasses;

Key key_of_index(int index) {
  return {index % kPitchClasses, static_cast<Mode>(index / kPitchClasses)};
}

int index_of_key(Key key) { return static_cast<int>(key.mode) * kPitchClasses + key.tonic; }

double fit(const Chord& chord, Key key) {
  const bool major = key.mode == Mode::Major;
  const PitchSet scale{major ? "101010110101" : "110110101101"};
  const Chord relative{pitch_class(chord.root - key.tonic), triad(chord.quality)};
  const bool is_tonic = relative == Chord{0, major ? Quality::Maj : Quality::Min};
  return static_cast<double>((pitch_classes(relative) & scale).count()) + (is_tonic ? 1 : 0);
}

}  // namespace

std::vector<TimedKey> estimate_keys(std::span<const TimedChord> chords) {
  std::array<double, kKeys> scores{};
  PitchSet roots;
  for (const auto& timed : chords) {
    if (timed.chord.is_none()) continue;
    roots.set(timed.chord.root);
    for (int key = 0; key < kKeys; ++key) {
      scores.at(key) += (timed.end - timed.start) * fit(timed.chord, key_of_index(key));
    }
  }
  if (roots.count() < 2) return {};
  const auto best = static_cast<int>(std::ranges::max_element(scores) - scores.begin());
  return {{chords.front().start, chords.back().end, key_of_index(best)}};
}

std::optional<Key> main_key(std::span<const TimedKey> keys) {
  if (keys.empty()) return std::nullopt;
  std::array<double, kKeys> seconds{};
  for (const auto& timed : keys) seconds.at(index_of_key(timed.key)) += timed.end - timed.start;
  return key_of_index(static_cast<int>(std::ranges::max_element(seconds) - seconds.begin()));
}

std::optional<Key> key_at(std::span<const TimedKey> keys, double time) {
  if (keys.empty()) return std::nullopt;
  const auto found = std::ranges::upper_bound(keys, time, {}, &TimedKey::end);
  return found == keys.end() ? keys.back().key : found->key;
}

}  // namespace chordcl::music
