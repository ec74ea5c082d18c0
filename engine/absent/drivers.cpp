#include "engine/drivers.hpp"

#include "chordcl/errors.hpp"

namespace chordcl::engine {

void prepare_drivers(const DeviceOptions&) {}

std::vector<PlatformInfo> driver_platforms(const DeviceOptions&) { return {}; }

std::shared_ptr<const dsp::LoadedModel> load_on_driver(
    int, const dsp::ShippedModel&, std::string_view, const std::shared_ptr<const DeviceOptions>&) {
  throw DeviceError("this build has no OpenCL");
}

}  // namespace chordcl::engine
