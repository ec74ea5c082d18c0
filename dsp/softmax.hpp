#pragma once

#include <span>

// Loops over a frame's values, without the calls and branches that stop a compiler's vectoriser.

namespace chordcl::dsp {

/// Logarithms of probabilities end here: smaller shares are all alike.
inline constexpr float kLeastLog = -16;

float highest_of(std::span<const float> values);

/// Turns logits into probabilities, within 1e-5 of their value down to `kLeastLog`, and 0 below.
void softmax(std::span<float> values);

/// Turns probabilities into their logarithms, within 1e-5, but at least `kLeastLog`.
void take_logs(std::span<float> values);

}  // namespace chordcl::dsp
