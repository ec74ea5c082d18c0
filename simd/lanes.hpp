#pragma once

#include <cstddef>

/// Eight floats at a time, for loops that compilers vectorise badly by themselves.
namespace chordcl::simd {

inline constexpr std::size_t kLanes = 8;
using Lanes = float __attribute__((vector_size(kLanes * sizeof(float))));

/// The same at the address of any float.
struct __attribute__((packed, may_alias)) LooseLanes {
  Lanes value;
};

inline const LooseLanes* lanes_at(const float* first) {
  return reinterpret_cast<const LooseLanes*>(first);
}

inline LooseLanes* lanes_at(float* first) { return reinterpret_cast<LooseLanes*>(first); }

/// The floats at the even and at the odd places among sixteen.
struct Pairs {
  [[gnu::always_inline]] explicit Pairs(const float* first) {
    const Lanes low = lanes_at(first)->value;
    const Lanes high = lanes_at(first + kLanes)->value;
    // Whole halves first: shuffles within a half are the quick ones.
    Lanes fronts;
    Lanes backs;
    pick<0, 1, 2, 3, 8, 9, 10, 11>(low, high, fronts);
    pick<4, 5, 6, 7, 12, 13, 14, 15>(low, high, backs);
    pick<0, 2, 8, 10, 4, 6, 12, 14>(fronts, backs, even);
    pick<1, 3, 9, 11, 5, 7, 13, 15>(fronts, backs, odd);
  }

  Lanes even;
  Lanes odd;

 private:
  template <int... Places>
  [[gnu::always_inline]] static void pick(const Lanes& low, const Lanes& high, Lanes& picked) {
#ifdef __clang__
    picked = __builtin_shufflevector(low, high, Places...);
#else
    using Indices = int __attribute__((vector_size(sizeof(Lanes))));
    picked = __builtin_shuffle(low, high, Indices{Places...});
#endif
  }
};

}  // namespace chordcl::simd
