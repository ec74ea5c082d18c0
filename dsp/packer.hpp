#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "dsp/frames.hpp"

namespace chordcl::dsp {

struct BlockLayout {
  int hop;
  /// The samples around its position that a frame needs.
  int before;
  int after;
  /// The most that a block holds.
  int frames;

  [[nodiscard]] int samples() const { return (before + (frames - 1) * hop + after + 3) / 4 * 4; }
};

struct BlockMemory {
  std::span<float> samples;
  std::span<Place> places;
};

struct BlockCounts {
  int samples = 0;
  int frames = 0;
  /// The frames of all clips that have ended so far.
  std::int64_t ended = 0;
};

/// Lays clips one after another into blocks, with silence around each. A block holds every sample
/// that its frames need, so it starts with the end of the block before.
class Packer {
 public:
  /// Takes the block, leaves its memory unchanged, and returns other memory for the next.
  using Send = std::function<BlockMemory(const BlockCounts&)>;

  Packer(const BlockLayout& layout, BlockMemory first, Send send)
      : layout_(layout), memory_(first), send_(std::move(send)) {}

  /// A clip of n samples has n / hop + 1 frames, the first of which stands on sample 0.
  void begin();
  void push(std::span<const float> samples);
  void end();
  /// Sends the block although it is not full.
  void send();

  /// All so far, sent or not.
  [[nodiscard]] std::int64_t frames() const { return frames_; }
  [[nodiscard]] std::int64_t ended() const { return counts_.ended; }

 private:
  /// Zeros without `samples`.
  void append(const float* samples, std::size_t count);

  BlockLayout layout_;
  BlockMemory memory_;
  Send send_;
  BlockCounts counts_;
  Place next_{layout_.before, 0};
  std::int64_t frames_ = 0;
};

}  // namespace chordcl::dsp
