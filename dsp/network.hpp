#pragma once

#include <vector>

#include "dsp/lane.hpp"

namespace chordcl::dsp {

/// From the pitch spectrum to the scores: learned chroma, residual blocks and the head.
class Network {
 public:
  explicit Network(Lane& lane);

  /// Values between frames in a ring of states.
  [[nodiscard]] int state_row() const;
  /// How many later frames of its input that block reads.
  [[nodiscard]] int look_ahead(std::size_t index) const;

  void chroma(const Frames& frames, const Buffer<float>& spectrum);
  void block(std::size_t index, const Frames& frames);
  void head(const Frames& frames);

  /// The input of each block, and of the head.
  std::vector<Buffer<float>> states;
  /// Those of the last launch.
  Buffer<FrameScores> scores;

 private:
  [[nodiscard]] int tiles(const Frames& frames) const;

  Lane& lane_;
  const Model& model_;
  int gathered_inputs_;
  opencl::Kernel<Frames, Buffer<std::byte>, Buffer<float>, Buffer<float>, Buffer<float>> chroma_;
  opencl::Kernel<Frames, Buffer<Facts>, int, int, Buffer<std::byte>, Buffer<float>, Buffer<float>,
                 Buffer<float>>
      block_;
  opencl::Kernel<Frames, Buffer<Facts>, Buffer<std::byte>, Buffer<float>, Buffer<float>,
                 Buffer<FrameScores>>
      head_;
};

}  // namespace chordcl::dsp
