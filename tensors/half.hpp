#pragma once

#include <bit>
#include <cmath>
#include <cstdint>

/// IEEE's 16-bit floats, for finite values. Without subnormal arithmetic, which a host may flush.
namespace chordcl::tensors {

using Half = std::uint16_t;

inline float from_half(Half half) {
  const std::int32_t bits = half & 0x7fff;
  const float size = bits < 0x400 ? static_cast<float>(bits) * 0x1p-24F
                                  : std::bit_cast<float>((bits << 13) + (112 << 23));
  return std::bit_cast<float>(std::bit_cast<std::uint32_t>(size) | (half & 0x8000U) << 16);
}

/// To the nearest, and to the even one of two.
inline Half to_half(float value) {
  const std::uint32_t bits = std::bit_cast<std::uint32_t>(std::abs(value));
  const std::uint32_t size = bits < 113U << 23
                                 ? static_cast<std::uint32_t>(std::lrint(std::abs(value) * 0x1p24F))
                                 : (bits - (112U << 23) + 0xfff + (bits >> 13 & 1)) >> 13;
  return static_cast<Half>(size | (std::signbit(value) ? 0x8000 : 0));
}

}  // namespace chordcl::tensors
