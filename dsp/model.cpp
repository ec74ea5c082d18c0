#include "dsp/model.hpp"

#include "compiled/file_kernels.hpp"
#include "compiled/live_kernels.hpp"
#include "embedded/file_prepared.hpp"
#include "embedded/live_prepared.hpp"

#ifdef CHORDCL_OPENCL
#include "embedded/file_shapes.hpp"
#include "embedded/file_weights.hpp"
#include "embedded/live_shapes.hpp"
#include "embedded/live_weights.hpp"
#define CHORDCL_FOR_DRIVERS(model) embedded::model##_weights(), embedded::model##_shapes()
#else
#define CHORDCL_FOR_DRIVERS(model) "", ""
#endif

namespace chordcl::dsp {
namespace {

std::vector<int> integers(const std::vector<float>& values) {
  return {values.begin(), values.end()};
}

}  // namespace

Model::Model(std::string_view prepared)
    : stored(tensors::index(prepared)),
      networks(integers((*this)["networks"]).at(0)),
      hidden(integers((*this)["widths"]).at(0)),
      channels(integers((*this)["widths"]).at(1)),
      dilations(integers((*this)["dilations"])),
      offsets(integers((*this)["offsets"])),
      taps_before((*this)["causal"].at(0) != 0 ? kTemporalTaps - 1 : kTemporalTaps / 2),
      bass_end(integers((*this)["window_ends"]).at(0)),
      treble_end(integers((*this)["window_ends"]).at(1)) {}

ShippedModel file_weights() {
  return {"file", embedded::file_prepared(), CHORDCL_FOR_DRIVERS(file), compiled::file_kernels()};
}

ShippedModel live_weights() {
  return {"live", embedded::live_prepared(), CHORDCL_FOR_DRIVERS(live), compiled::live_kernels()};
}

}  // namespace chordcl::dsp
