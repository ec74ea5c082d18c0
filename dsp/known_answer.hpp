#pragma once

#include <memory>
#include <string>

#include "dsp/loaded_model.hpp"

namespace chordcl::dsp {

/// Runs every stage on a detuned chord. The device must hear its notes and its tuning, and give the
/// scores of the built-in device if there is one. Returns what was wrong, or nothing.
std::string check_known_answer(const ShippedModel& shipped,
                               const std::shared_ptr<const LoadedModel>& loaded);

}  // namespace chordcl::dsp
