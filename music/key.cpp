#include "chordcl/music/key.hpp"

#include <algorithm>
#include <array>

namespace chordcl::music {

std::optional<Key> main_key(std::span<const TimedKey> keys) {
  if (keys.empty()) return std::nullopt;
  std::array<double, std::size_t{2} * kPitchClasses> seconds{};
  for (const auto& [start, end, key] : keys) {
    seconds.at(static_cast<int>(key.mode) * kPitchClasses + key.tonic) += end - start;
  }
  const auto longest = static_cast<int>(std::ranges::max_element(seconds) - seconds.begin());
  return Key{longest % kPitchClasses, static_cast<Mode>(longest / kPitchClasses)};
}

std::optional<Key> key_at(std::span<const TimedKey> keys, double time) {
  if (keys.empty()) return std::nullopt;
  const auto found = std::ranges::upper_bound(keys, time, {}, &TimedKey::end);
  return found == keys.end() ? keys.back().key : found->key;
}

}  // namespace chordcl::music
