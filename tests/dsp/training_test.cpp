#include <fstream>
#include <sstream>

#include "tests/dsp/rig.hpp"

namespace chordcl::test {
namespace {

// The expected outputs belong to the weights: see "Training" in docs/model.md.
void check_against_training(const Model& model, const std::string& name) {
  std::ifstream file(source_dir() / "tests/dsp/data" / (name + ".safetensors"), std::ios::binary);
  const auto expected = tensors::read((std::ostringstream() << file.rdbuf()).str());
  OneBlock run(model, {.cents = 0}, music_clip());

  std::map<std::string, std::vector<double>> actual;
  for (const auto& row : run.rows(run.chain.spectrum.compressed, dsp::kPitches)) {
    actual["spectrum"].insert(actual["spectrum"].end(), row.begin(), row.end());
  }
  const std::vector scores = download(run.tape, run.chain.scores);
  for (const dsp::FrameScores& frame : std::span(scores).first(run.frames)) {
    for (const auto& [qualities, bass, note] : frame.roots) {
      actual["chord"].insert(actual["chord"].end(), qualities.begin(), qualities.end());
      actual["bass"].push_back(bass);
      actual["notes"].push_back(note);
    }
    actual["chord"].push_back(frame.no_chord);
    actual["change"].push_back(frame.change);
  }
  for (const auto& [output, tensor] : expected) {
    INFO(output);
    // PyTorch places the filters in single precision, to about 1e-4 of an FFT bin.
    CHECK(relative_error(actual.at(output), tensor.values) < 3e-4 + network_tolerance(model));
  }
  CHECK(expected.size() == actual.size());
}

}  // namespace

TEST_CASE("the kernels compute what training computes") {
  check_against_training(load_model(dsp::file_weights()), "file");
  check_against_training(load_model(dsp::live_weights()), "live");
}

TEST_CASE("the kernels for any GPU compute the same", "[opencl]") {
  const auto* changes = "frame_group=64,network_group=64,tile=2,half_precision=0,tensor_cores=0";
  check_against_training(load_model(dsp::file_weights(), changes), "file");
}

TEST_CASE("the kernels in half precision, with clFFT, compute the same", "[opencl]") {
  check_against_training(load_model(dsp::file_weights(), kHalfWithClfft), "file");
}

}  // namespace chordcl::test
