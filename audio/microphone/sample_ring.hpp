#pragma once

#include <atomic>
#include <cstddef>
#include <span>
#include <vector>

namespace chordcl::audio {

/// A queue between one writing and one reading thread. Writing never allocates, locks or waits.
class SampleRing {
 public:
  explicit SampleRing(std::size_t capacity) : samples_(capacity) {}

  /// Writes all of `samples`, or if they do not fit none, so that channels stay in step.
  [[nodiscard]] bool write(std::span<const float> samples) noexcept {
    std::size_t written = written_.load(std::memory_order_relaxed);
    const std::size_t used = written - read_.load(std::memory_order_acquire);
    if (samples.size() > samples_.size() - used) return false;
    for (const float sample : samples) samples_[written++ % samples_.size()] = sample;
    written_.store(written, std::memory_order_release);
    return true;
  }

  /// Replaces the content of `samples` with everything that waits.
  void take(std::vector<float>& samples) {
    std::size_t read = read_.load(std::memory_order_relaxed);
    samples.resize(written_.load(std::memory_order_acquire) - read);
    for (float& sample : samples) sample = samples_[read++ % samples_.size()];
    read_.store(read, std::memory_order_release);
  }

 private:
  std::vector<float> samples_;
  std::atomic<std::size_t> written_ = 0;
  std::atomic<std::size_t> read_ = 0;
};

}  // namespace chordcl::audio
