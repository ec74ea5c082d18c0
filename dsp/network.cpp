#include "dsp/network.hpp"

namespace chordcl::dsp {
namespace {

/// The values that all notes gather; those outside a band are skipped.
int gathered_inputs(const Model& model) {
  int inputs = 0;
  for (int note = kChromaNotes.first; note < kChromaNotes.first + kChromaNotes.count; ++note) {
    for (const int offset : model.offsets) {
      for (const auto [first, count] : {kBassNotes, kTrebleNotes}) {
        if (note + offset >= first && note + offset < first + count) inputs += kPitchesPerNote;
      }
    }
  }
  return inputs;
}

}  // namespace

Network::Network(Lane& lane, int number)
    : lane_(lane),
      model_(lane.loaded.model),
      number_(number),
      gathered_inputs_(gathered_inputs(model_)),
      chroma_(lane.loaded.program, "chroma"),
      block_(lane.loaded.program, "block"),
      head_(lane.loaded.program, "head") {
  while (states.size() <= model_.dilations.size()) states.push_back(lane.ring(state_row()));
}

int Network::state_row() const { return music::kPitchClasses * model_.channels + kPanel; }

int Network::look_ahead(std::size_t index) const {
  return (kTemporalTaps - 1 - model_.taps_before) * model_.dilations[index] * lane_.stride;
}

int Network::tiles(const Frames& frames) const {
  const int tile = lane_.loaded.variant.tile;
  return (frames.count + tile - 1) / tile;
}

void Network::chroma(const Frames& frames, const Buffer<float>& spectrum) {
  const auto& [matrices, vectors] = lane_.loaded.layers[number_].front();
  const double products = model_.hidden * (gathered_inputs_ + kChromaNotes.count * model_.channels);
  lane_.record({"chroma", 2 * products, 4. * (kPitches + state_row())}, frames.count,
               lane_.queue.launch(chroma_, tiles(frames), frames, matrices, vectors, spectrum,
                                  states.front()));
}

void Network::block(std::size_t index, const Frames& frames) {
  const auto& [matrices, vectors] = lane_.loaded.layers[number_][1 + index];
  const double products =
      model_.channels * ((kComponents + 2 * music::kPitchClasses) * model_.channels +
                         kTemporalTaps * music::kPitchClasses);
  lane_.record({"blocks", 2 * products, 4. * 2 * state_row()}, frames.count,
               lane_.queue.launch(block_, tiles(frames), frames, lane_.facts,
                                  model_.dilations[index] * lane_.stride, model_.taps_before,
                                  matrices, vectors, states[index], states[index + 1]));
}

void Network::head(const Frames& frames, const Buffer<FrameScores>& scores) {
  const auto& [matrices, vectors] = lane_.loaded.layers[number_].back();
  const double products = (kComponents * kPanel + 2) * model_.channels;
  lane_.record({"head", 2 * products, 4. * state_row() + sizeof(FrameScores)}, frames.count,
               lane_.queue.launch(head_, tiles(frames), frames, lane_.facts, number_, matrices,
                                  vectors, states.back(), scores));
}

}  // namespace chordcl::dsp
