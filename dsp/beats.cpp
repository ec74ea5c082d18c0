#include "dsp/beats.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "chordcl/errors.hpp"
#include "embedded/beat_weights.hpp"
#include "tensors/safetensors.hpp"

namespace chordcl::dsp {
namespace {

/// As in kernels/beats.cl.
constexpr int kBeatGroupFrames = 24;
constexpr int kBeatDepth = 144;

}  // namespace

BeatNetwork::BeatNetwork(Tape& tape) : tape_(tape), kernel_(tape.device, "beat_layer") {
  load_layers();
}

void BeatNetwork::load_layers() {
  static const tensors::Tensors file = tensors::read(embedded::beat_weights());
  const auto layer = [&](const std::string& name, float dilation, bool residual) {
    const tensors::Tensor& weights = file.at(name + ".weight");
    const int taps = weights.shape[0];
    const int inputs = weights.shape[1];
    const int outputs = weights.shape[2];
    if (taps * inputs > kBeatDepth) throw std::logic_error("a beat layer is too deep");
    const int padded = (outputs + kOutputs - 1) / kOutputs * kOutputs;
    std::vector<float> rows((taps * inputs + 1) * padded);
    for (int row = 0; row < taps * inputs; ++row) {
      std::copy_n(&weights.values[row * outputs], outputs, &rows[row * padded]);
    }
    std::ranges::copy(file.at(name + ".bias").values, rows.end() - padded);
    const auto narrow = [](auto value) { return static_cast<std::int16_t>(value); };
    return Layer{{narrow(inputs), narrow(padded), narrow(taps), narrow(dilation), narrow(residual)},
                 {tape_.device, std::span<const float>(rows)}};
  };
  for (const std::string name : {"first", "fold", "unfold", "last"}) {
    layers_[name].push_back(layer(name, 1, name == "unfold"));
  }
  for (const std::string name : {"early", "slow", "late"}) {
    std::vector<Layer>& blocks = layers_[name];
    for (const float dilation : file.at(name + ".dilations").values) {
      blocks.push_back(layer(name + "." + std::to_string(blocks.size()), dilation, true));
    }
  }
}

void BeatNetwork::run(std::vector<float>& frames) {
  const Layer& first = layers_.at("first").front();
  const Layer& fold = layers_.at("fold").front();
  // Frames lie one after another, so taking several as one moves no value.
  const int folded = fold.shape.inputs / first.shape.outputs;
  const int given = static_cast<int>(frames.size() / kInputs);
  const int slow_count = (given + folded - 1) / folded;
  const int count = slow_count * folded;
  if (count == 0) return;
  const auto make_room = [&](std::optional<Signals>& signals, std::size_t size) {
    if (signals && signals->front().size() >= size) return;
    signals.emplace(Signals{Buffer<float>(tape_.device, size), Buffer<float>(tape_.device, size)});
  };
  make_room(fast_, count * first.shape.outputs);
  make_room(slow_, slow_count * fold.shape.outputs);
  Signals& fast = *fast_;
  Signals& slow = *slow_;

  frames.resize(count * kInputs);
  // A failed launch must not leave the device reading them.
  fast[1].write(*tape_.queue, frames)->wait();
  launch(first, count, fast[1], fast[0], fast[0]);
  launch_blocks(layers_.at("early"), count, fast);
  launch(fold, slow_count, fast[0], slow[0], slow[0]);
  launch_blocks(layers_.at("slow"), slow_count, slow);
  launch(layers_.at("unfold").front(), slow_count, slow[0], fast[0], fast[0]);
  launch_blocks(layers_.at("late"), count, fast);
  launch(layers_.at("last").front(), count, fast[0], fast[1], fast[1]);
  const device::Event read = fast[1].read(*tape_.queue, std::span(frames).first(given * kOutputs));
  tape_.queue->flush();
  read->wait();
  frames.resize(given * kOutputs);
  if (!std::ranges::all_of(frames, [](float logit) { return std::isfinite(logit); })) {
    throw DeviceError("the device gave NaN or infinity in place of beats");
  }
}

void BeatNetwork::launch(const Layer& layer, int frames, const Buffer<float>& input,
                         const Buffer<float>& skip, const Buffer<float>& output) {
  const Shape& shape = layer.shape;
  const int groups = (frames + kBeatGroupFrames - 1) / kBeatGroupFrames;
  tape_.record(
      {"beats", 2. * shape.taps * shape.inputs * shape.outputs,
       4. * (shape.inputs + shape.outputs)},
      frames,
      kernel_.launch(*tape_.queue, groups, shape, frames, layer.weights, input, skip, output));
}

void BeatNetwork::launch_blocks(const std::vector<Layer>& blocks, int frames, Signals& signals) {
  for (const Layer& block : blocks) {
    launch(block, frames, signals[0], signals[0], signals[1]);
    std::swap(signals[0], signals[1]);
  }
}

}  // namespace chordcl::dsp
