#pragma once

#include <vector>

#include "dsp/tape.hpp"

namespace chordcl::dsp {

/// From the pitch spectrum to the scores: learned chroma, residual blocks and the head.
class Network {
 public:
  Network(Tape& tape, int number);

  /// Values between frames in a ring of states.
  [[nodiscard]] int state_row() const;
  /// How many later frames of its input that block reads.
  [[nodiscard]] int look_ahead(std::size_t index) const;

  void chroma(const Frames& frames, const Buffer<float>& spectrum);
  void block(std::size_t index, const Frames& frames);
  /// The first network writes the scores, and the others add to them.
  void head(const Frames& frames, const Buffer<FrameScores>& scores);

  /// The input of each block, and of the head.
  std::vector<Buffer<float>> states;

 private:
  [[nodiscard]] int tiles(const Frames& frames) const;

  Tape& tape_;
  const Model& model_;
  int number_;
  int gathered_inputs_;
  device::Kernel<Frames, Buffer<std::byte>, Buffer<std::byte>, Buffer<float>, Buffer<float>>
      chroma_;
  device::Kernel<Frames, Buffer<FrameInfo>, int, int, Buffer<std::byte>, Buffer<std::byte>,
                 Buffer<float>, Buffer<float>>
      block_;
  device::Kernel<Frames, Buffer<FrameInfo>, int, Buffer<std::byte>, Buffer<std::byte>,
                 Buffer<float>, Buffer<FrameScores>>
      head_;
};

}  // namespace chordcl::dsp
