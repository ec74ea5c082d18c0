#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "chordcl/music/timed_chord.hpp"

namespace chordcl::music {

enum class Mode : std::uint8_t { Major, Minor };

struct Key {
  /// A pitch class.
  int tonic = 0;
  Mode mode = Mode::Major;

  bool operator==(const Key&) const = default;
};

struct TimedKey {
  double start = 0;
  double end = 0;
  Key key;
};

/// The key that lasts longest.
std::optional<Key> main_key(std::span<const TimedKey> keys);

std::optional<Key> key_at(std::span<const TimedKey> keys, double time);

}  // namespace chordcl::music
