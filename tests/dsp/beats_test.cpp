#include "dsp/beats.hpp"

#include <fstream>
#include <sstream>

#include "song/beat_hearing.hpp"
#include "tensors/safetensors.hpp"
#include "tests/dsp/rig.hpp"

namespace chordcl::test {
namespace {

using dsp::BeatNetwork;
using Signal = std::vector<double>;

tensors::Tensors beat_tensors(const std::string& folder) {
  std::ifstream file(source_dir() / folder / "beats.safetensors", std::ios::binary);
  return tensors::read((std::ostringstream() << file.rdbuf()).str());
}

/// The network in plain loops.
struct PlainBeatNetwork {
  tensors::Tensors file = beat_tensors("assets/model");

  /// Adds to `sums`, unless that is empty.
  [[nodiscard]] Signal layer(const std::string& name, const Signal& input, int dilation = 1,
                             Signal sums = {}) const {
    const auto& [shape, weights] = file.at(name + ".weight");
    const std::vector<float>& biases = file.at(name + ".bias").values;
    const int frames = static_cast<int>(input.size()) / shape[1];
    sums.resize(static_cast<std::size_t>(frames) * shape[2]);
    for (int frame = 0; frame < frames; ++frame) {
      double* row = &sums[frame * shape[2]];
      for (int out = 0; out < shape[2]; ++out) row[out] += biases[out];
      for (int read = 0; read < shape[0] * shape[1]; ++read) {
        const int from = frame + (read / shape[1] - shape[0] / 2) * dilation;
        if (from < 0 || from >= frames) continue;
        const double value = std::max(input[from * shape[1] + read % shape[1]], 0.);
        const float* weight = &weights[read * shape[2]];
        for (int out = 0, end = shape[2]; out < end; ++out) row[out] += value * weight[out];
      }
    }
    return sums;
  }

  [[nodiscard]] Signal blocks(const std::string& name, Signal state) const {
    for (int index = 0; const float dilation : file.at(name + ".dilations").values) {
      state = layer(name + "." + std::to_string(index++), state, static_cast<int>(dilation), state);
    }
    return state;
  }

  [[nodiscard]] Signal logits(Signal inputs) const {
    const std::size_t frames = inputs.size() / BeatNetwork::kInputs;
    inputs.resize((frames + 3) / 4 * 4 * BeatNetwork::kInputs);
    const Signal early = blocks("early", layer("first", inputs));
    const Signal slow = blocks("slow", layer("fold", early));
    Signal result = layer("last", blocks("late", layer("unfold", slow, 1, early)));
    result.resize(frames * music::BeatFrames::kLogits);
    return result;
  }
};

Signal beat_logits(BeatNetwork& network, std::vector<float> frames) {
  network.run(frames);
  Signal logits;
  for (std::size_t first = 0; first < frames.size(); first += BeatNetwork::kOutputs) {
    logits.insert(logits.end(), &frames[first], &frames[first + music::BeatFrames::kLogits]);
  }
  return logits;
}

void check_beat_network(const Model& model) {
  dsp::Tape tape(*model, {});
  BeatNetwork network(tape);
  const PlainBeatNetwork plain;
  // The buffers grow, and are then used again with old values in them.
  for (const unsigned frames : {1, 25, 403, 0, 96, 7}) {
    CAPTURE(frames);
    std::vector<float> inputs = noise(frames * BeatNetwork::kInputs, frames);
    for (float& value : inputs) value = 3 * value + 1;
    const Signal expected = plain.logits({inputs.begin(), inputs.end()});
    CHECK(relative_error(beat_logits(network, inputs), expected) < 1e-4);
  }
  const tensors::Tensors training = beat_tensors("tests/dsp/data");
  const Signal logits = beat_logits(network, training.at("inputs").values);
  CHECK(relative_error(logits, training.at("logits").values) < 1e-4);
}

}  // namespace

// The expected outputs belong to the weights: see "Training" in docs/rhythm.md.
TEST_CASE("the beat network computes what plain loops and training compute") {
  check_beat_network(load_model(dsp::file_weights()));
}

TEST_CASE("the beat network for a GPU computes the same", "[opencl]") {
  check_beat_network(load_model(dsp::file_weights(), kHalfWithClfft));
}

TEST_CASE("the beat network hears what it heard in training") {
  const tensors::Tensors training = beat_tensors("tests/dsp/data");
  const std::vector<float>& strengths = training.at("strengths").values;
  std::vector<float> measured;
  for (const auto& frame :
       record(load_model(dsp::file_weights()), {.onsets = true}, music_clip()).onsets) {
    measured.insert(measured.end(), frame.begin(), frame.end());
  }
  measured.resize(strengths.size());
  CHECK(relative_error(measured, strengths) < 1e-3);

  song::Evidence evidence;
  evidence.onsets.period = static_cast<double>(dsp::kOnsetHop) / dsp::kSampleRate;
  for (std::size_t first = 0; first < strengths.size(); first += music::Onsets::kValues) {
    evidence.onsets.add(std::span(strengths).subspan(first, music::Onsets::kValues));
  }
  const std::vector<float>& chroma = training.at("chroma").values;
  for (std::size_t first = 0; first < chroma.size(); first += music::kPitchClasses) {
    Chroma notes{};
    std::copy_n(&chroma[first], notes.size(), notes.begin());
    evidence.notes.add(notes);
  }
  // Those of training/beats/export.py, by root and bass.
  std::vector<music::TimedChord> chords{{0, 1.3, {}}, {1.3, 4, {0}}, {4, 4.1, {9}}, {4.1, 20, {7}}};
  chords[2].chord.bass = 3;
  const std::vector inputs = song::beat_inputs(evidence, chords, {0, evidence.onsets.frames()});
  CHECK(relative_error(inputs, training.at("inputs").values) < 1e-4);
}

}  // namespace chordcl::test
