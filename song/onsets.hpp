#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <deque>
#include <numeric>
#include <span>

namespace chordcl::music {

/// How strongly notes start, frame by frame. An hour has 155,000 frames, so each value is kept as
/// one byte: five bits of exponent and three of fraction, which is within 7%.
class Onsets {
 public:
  static constexpr int kBands = 12;
  /// After the bands come the levels of four wider ones.
  static constexpr int kValues = kBands + 4;
  /// For each band, which of eight it lies in that are about an octave wide.
  static constexpr std::array<int, kBands> kOctaves{0, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 7};
  /// Lowest frequencies first.
  using Frame = std::array<float, kBands>;

  /// The time of the first frame, and between frames, in seconds.
  double start = 0;
  double period = 0;

  [[nodiscard]] int frames() const { return static_cast<int>(frames_.size()); }

  /// Up to `kValues`; the rest are 0.
  void add(std::span<const float> frame) {
    std::ranges::transform(frame, frames_.emplace_back().begin(), [](float strength) {
      const int rounded = (std::bit_cast<int>(strength) >> (kDroppedBits - 1)) + 1;
      return static_cast<std::uint8_t>(std::clamp(rounded / 2 - kSilence, 0, 255));
    });
  }

  /// Drops the last frames, or adds silent ones.
  void resize(int frames) { frames_.resize(frames); }

  template <int Count = kBands>
  [[nodiscard]] std::array<float, Count> at(int index) const {
    const std::array codes = frames_[index];
    std::array<float, Count> frame{};
    for (int i = 0; i < Count; ++i) {
      const int bits = (codes[i] + kSilence) << kDroppedBits;
      frame[i] = std::bit_cast<float>(codes[i] == 0 ? 0 : bits);
    }
    return frame;
  }

  /// Over the bands.
  [[nodiscard]] float sum(int index) const {
    const Frame bands = at(index);
    return std::accumulate(bands.begin(), bands.end(), 0.0F);
  }

 private:
  static constexpr int kDroppedBits = 20;
  static constexpr int kSilence = std::bit_cast<int>(0x1p-16F) >> kDroppedBits;

  std::deque<std::array<std::uint8_t, kValues>> frames_;
};

}  // namespace chordcl::music
