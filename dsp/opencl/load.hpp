#pragma once

#include <functional>

#include "dsp/loaded_model.hpp"
#include "opencl/platform.hpp"

namespace chordcl::dsp {

struct BuildCallbacks {
  std::function<void()> on_building = {};
  /// The driver's own messages, for as long as the model lives.
  std::function<void(std::string_view)> on_message = {};
};

/// Builds the fastest variant that was measured for that kind of device, changed by `settings`.
/// Throws if the kernels fail the check of dsp/known_answer.hpp, now or when they were built.
std::shared_ptr<const LoadedModel> load_opencl(const ShippedModel& shipped,
                                               const opencl::Device& device,
                                               std::string_view settings = "",
                                               const BuildCallbacks& callbacks = {});

}  // namespace chordcl::dsp
