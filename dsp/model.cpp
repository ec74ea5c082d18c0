#include "dsp/model.hpp"

#include "compiled/file_kernels.hpp"
#include "compiled/live_kernels.hpp"
#include "embedded/file_shapes.hpp"
#include "embedded/file_weights.hpp"
#include "embedded/live_shapes.hpp"
#include "embedded/live_weights.hpp"

namespace chordcl::dsp {
namespace {

std::vector<int> integers(const std::vector<float>& values) {
  return {values.begin(), values.end()};
}

}  // namespace

Model::Model(std::string_view safetensors)
    : tensors(tensors::read(safetensors)),
      networks(static_cast<int>((*this)["networks"].at(0))),
      hidden(tensors.at("networks.0.chroma.expand").shape.at(0)),
      channels(tensors.at("networks.0.chroma.expand").shape.at(1)),
      dilations(integers((*this)["dilations"])),
      offsets(integers((*this)["offsets"])),
      taps_before((*this)["causal"].at(0) != 0 ? kTemporalTaps - 1 : kTemporalTaps / 2),
      bass_end(static_cast<int>((*this)["window_ends"].at(0))),
      treble_end(static_cast<int>((*this)["window_ends"].at(1))) {}

ShippedModel file_weights() {
  return {"file", embedded::file_weights(), embedded::file_shapes(), compiled::file_kernels()};
}

ShippedModel live_weights() {
  return {"live", embedded::live_weights(), embedded::live_shapes(), compiled::live_kernels()};
}

}  // namespace chordcl::dsp
