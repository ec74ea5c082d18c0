#pragma once

#include <vamp/vamp.h>

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "chordcl/sheet.hpp"

namespace chordcl::vamp {

struct Feature {
  /// Seconds from the first sample.
  double time = 0;
  std::optional<double> end = {};
  std::string label = {};
  std::vector<float> values = {};
};

using Features = std::vector<Feature>;

/// What a host shows as one layer or track.
struct Output {
  VampOutputDescriptor descriptor;
  Features (*features)(const Sheet&);
};

/// The first is the chords, which hosts take by default.
std::span<const Output> outputs();

}  // namespace chordcl::vamp
