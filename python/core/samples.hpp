#pragma once

#include <functional>
#include <span>

#include "python/core/bindings.hpp"

namespace chordcl::python {

/// Frames by channels, with any strides.
using Samples = nb::ndarray<nb::ro, nb::ndim<2>, nb::device::cpu>;

/// Hands `take` the samples as interleaved floats with full scale at 1, some whole frames at a
/// time, so that no copy of the array is made. Call it without the GIL.
void each_block(const Samples& samples, const std::function<void(std::span<const float>)>& take);

}  // namespace chordcl::python
