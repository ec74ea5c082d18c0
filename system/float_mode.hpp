#pragma once

#include <cstdint>

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

namespace chordcl::system {

/// While it lives, this thread rounds to the nearest, traps nothing, and takes subnormal numbers
/// for zero: they are slow on a CPU, and a fading note makes many.
class FlushSubnormals {
 public:
  FlushSubnormals() { set(kFlushing); }
  FlushSubnormals(const FlushSubnormals&) = delete;
  FlushSubnormals& operator=(const FlushSubnormals&) = delete;
  ~FlushSubnormals() { set(before_); }

 private:
#if defined(__x86_64__)
  static constexpr std::uint64_t kFlushing = 0x9fc0;
  static std::uint64_t get() { return _mm_getcsr(); }
  static void set(std::uint64_t mode) { _mm_setcsr(static_cast<unsigned>(mode)); }
#elif defined(__aarch64__)
  static constexpr std::uint64_t kFlushing = 1 << 24;
  static std::uint64_t get() {
    std::uint64_t mode = 0;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
  }
  static void set(std::uint64_t mode) { __asm__ volatile("msr fpcr, %0" : : "r"(mode)); }
#else
  static constexpr std::uint64_t kFlushing = 0;
  static std::uint64_t get() { return 0; }
  static void set(std::uint64_t) {}
#endif

  std::uint64_t before_ = get();
};

}  // namespace chordcl::system
