#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "dsp/tape.hpp"

namespace chordcl::dsp {

/// The network of training/beats/network.py, over a whole stretch of sound at once.
class BeatNetwork {
 public:
  /// Values a frame. The outputs after the network's own are 0.
  static constexpr int kInputs = 20;
  static constexpr int kOutputs = 16;

  explicit BeatNetwork(Tape& tape);

  /// Replaces each frame's inputs with its logits, and waits for the device to do so.
  void run(std::vector<float>& frames);

 private:
  /// As in kernels/beats.cl.
  struct Shape {
    std::int16_t inputs;
    std::int16_t outputs;
    std::int16_t taps;
    std::int16_t dilation;
    std::int16_t residual;
  };
  struct Layer {
    Shape shape;
    Buffer<float> weights;
  };
  /// A signal, and the room for the next layer's.
  using Signals = std::array<Buffer<float>, 2>;

  void load_layers();
  void launch(const Layer& layer, int frames, const Buffer<float>& input, const Buffer<float>& skip,
              const Buffer<float>& output);
  void launch_blocks(const std::vector<Layer>& blocks, int frames, Signals& signals);

  Tape& tape_;
  /// By the names in the weights' file.
  std::map<std::string, std::vector<Layer>> layers_;
  std::optional<Signals> fast_;
  std::optional<Signals> slow_;
  device::Kernel<Shape, int, Buffer<float>, Buffer<float>, Buffer<float>, Buffer<float>> kernel_;
};

}  // namespace chordcl::dsp
