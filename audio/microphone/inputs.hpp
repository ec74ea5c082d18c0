#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "chordcl/feed.hpp"

namespace chordcl::audio {

using live::InputDevice;
using live::list_inputs;

/// The input that `wanted` names: an index, a name or a part of one in either case, or nothing for
/// the default. Throws `std::runtime_error` unless that is exactly one input.
InputDevice choose_input(std::span<const InputDevice> inputs, std::string_view wanted);

}  // namespace chordcl::audio
