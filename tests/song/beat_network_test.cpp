#include "song/beat_network.hpp"

#include <cmath>
#include <fstream>
#include <sstream>

#include "tensors/safetensors.hpp"
#include "tests/support/catch.hpp"

namespace chordcl::music {

// The expected outputs belong to the weights: see "Training" in docs/rhythm.md.
TEST_CASE("The beat network computes what training computes") {
  std::ifstream file(CHORDCL_SOURCE_DIR "/tests/song/beat_outputs.safetensors", std::ios::binary);
  const auto training = tensors::read((std::ostringstream() << file.rdbuf()).str());
  Onsets onsets;
  onsets.period = 256.0 / 11025;
  const std::span strengths(training.at("strengths").values);
  for (std::size_t first = 0; first < strengths.size(); first += Onsets::kBands) {
    onsets.add(strengths.subspan(first).first<Onsets::kBands>());
  }
  // The program takes a change to be two frames later than the matcher says.
  std::vector<TimedChord> chords;
  for (const float time : training.at("changes").values)
    chords.push_back({time - 2 * onsets.period, 0, {}});

  const auto& [shape, logits] = training.at("logits");
  const std::vector evidence = beat_evidence(onsets, chords, 0, onsets.frames());
  REQUIRE(std::ssize(evidence) == shape[0]);
  for (int frame = 0; frame < shape[0]; ++frame) {
    const auto row = std::span(logits).subspan(frame * shape[1]);
    const auto near = [](double value) { return Approx(value).margin(1e-4); };
    CAPTURE(frame);
    REQUIRE(evidence[frame].beat == near(1 / (1 + std::exp(-row[0]))));
    REQUIRE(evidence[frame].downbeat == near(1 / (1 + std::exp(-row[1]))));
    for (int metre = 0; metre < kMetres; ++metre) {
      REQUIRE(evidence[frame].metre[metre] == near(row[2 + metre]));
    }
  }
}

}  // namespace chordcl::music
