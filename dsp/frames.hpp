#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "chordcl/music/chord.hpp"

// The host's side of the structures in kernels/common.cl and kernels/head.cl.

namespace chordcl::dsp {

/// The frames of one launch.
struct Frames {
  std::uint32_t first;
  std::int32_t count;
  std::uint32_t end;
  std::uint32_t row_mask;
  std::uint32_t info_mask;
};

/// Where a frame stands in a block of samples, and how many frames of its clip precede it.
struct Place {
  std::int32_t position;
  std::int32_t age;
};

struct FrameInfo {
  std::array<float, 2> vote;
  std::int32_t age;
  float estimate;
  float cents;
  float power;
};

/// The network's logits for one frame, and the tuning that it was heard at.
struct FrameScores {
  struct Root {
    std::array<float, music::kQualities> qualities;
    float bass;
    float note;
  };
  std::array<Root, music::kPitchClasses> roots;
  float no_chord;
  float change;
  float cents;
  std::array<float, 5> unused;

  /// All of the above that is used.
  [[nodiscard]] auto values() const {
    std::array<float, offsetof(FrameScores, unused) / sizeof(float)> all;
    std::memcpy(all.data(), this, sizeof all);
    return all;
  }
};

inline constexpr int kOnsetHop = 256;
/// Eight bands at each of four moments, the first of which is the frame's own.
using FrameOnsets = std::array<float, 32>;

}  // namespace chordcl::dsp
