#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <deque>
#include <span>

namespace chordcl::music {

/// How strongly notes start, frame by frame. An hour has 155,000 frames, so each value is kept as
/// one byte: five bits of exponent and three of fraction, which is within 7%.
class Onsets {
 public:
  static constexpr int kBands = 8;
  /// Lowest frequencies first.
  using Frame = std::array<float, kBands>;

  /// The time of the first frame, and between frames, in seconds.
  double start = 0;
  double period = 0;

  [[nodiscard]] int frames() const { return static_cast<int>(frames_.size()); }

  void add(std::span<const float, kBands> frame) {
    std::ranges::transform(frame, frames_.emplace_back().begin(), [](float strength) {
      const int rounded = (std::bit_cast<int>(strength) >> (kDroppedBits - 1)) + 1;
      return static_cast<std::uint8_t>(std::clamp(rounded / 2 - kSilence, 0, 255));
    });
  }

  /// Drops the last frames, or adds silent ones.
  void resize(int frames) { frames_.resize(frames); }

  [[nodiscard]] Frame at(int index) const {
    Frame frame{};
    std::ranges::transform(frames_[index], frame.begin(), [](int code) {
      return code == 0 ? 0 : std::bit_cast<float>((code + kSilence) << kDroppedBits);
    });
    return frame;
  }

 private:
  static constexpr int kDroppedBits = 20;
  static constexpr int kSilence = std::bit_cast<int>(0x1p-16F) >> kDroppedBits;

  std::deque<std::array<std::uint8_t, kBands>> frames_;
};

}  // namespace chordcl::music
