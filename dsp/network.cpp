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

Network::Network(Tape& tape, int number)
    : tape_(tape),
      model_(tape.loaded.model),
      number_(number),
      gathered_inputs_(gathered_inputs(model_)),
      chroma_(tape.device, "chroma"),
      block_(tape.device, "block"),
      head_(tape.device, "head") {
  while (states.size() <= model_.dilations.size()) states.push_back(tape.ring(state_row()));
}

int Network::state_row() const { return music::kPitchClasses * model_.channels + kPanel; }

int Network::look_ahead(std::size_t index) const {
  return (kTemporalTaps - 1 - model_.taps_before) * model_.dilations[index] * tape_.stride;
}

int Network::tiles(const Frames& frames) const {
  const int tile = tape_.loaded.variant.tile;
  return (frames.count + tile - 1) / tile;
}

void Network::chroma(const Frames& frames, const Buffer<float>& spectrum) {
  const auto& [matrices, vectors] = tape_.loaded.layers[number_].front();
  const double products = model_.hidden * (gathered_inputs_ + kChromaNotes.count * model_.channels);
  tape_.record({"chroma", 2 * products, 4. * (kPitches + state_row())}, frames.count,
               chroma_.launch(*tape_.queue, tiles(frames), frames, matrices, vectors, spectrum,
                              states.front()));
}

void Network::block(std::size_t index, const Frames& frames) {
  const auto& [matrices, vectors] = tape_.loaded.layers[number_][1 + index];
  const double products =
      model_.channels * ((kComponents + 2 * music::kPitchClasses) * model_.channels +
                         kTemporalTaps * music::kPitchClasses);
  tape_.record({"blocks", 2 * products, 4. * 2 * state_row()}, frames.count,
               block_.launch(*tape_.queue, tiles(frames), frames, tape_.infos,
                             model_.dilations[index] * tape_.stride, model_.taps_before, matrices,
                             vectors, states[index], states[index + 1]));
}

void Network::head(const Frames& frames, const Buffer<FrameScores>& scores) {
  const auto& [matrices, vectors] = tape_.loaded.layers[number_].back();
  const double products = (kComponents * kPanel + 2) * model_.channels;
  tape_.record({"head", 2 * products, 4. * state_row() + sizeof(FrameScores)}, frames.count,
               head_.launch(*tape_.queue, tiles(frames), frames, tape_.infos, number_, matrices,
                            vectors, states.back(), scores));
}

}  // namespace chordcl::dsp
