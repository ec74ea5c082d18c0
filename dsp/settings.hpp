#pragma once

#include <optional>

#include "dsp/model.hpp"

namespace chordcl::dsp {

/// Frames over which the tuning's votes fade: a minute.
inline constexpr int kTuningMemory = 640;

struct Settings {
  /// Samples between frames: `kHop` or half of it.
  int hop = kHop;
  /// From A440; estimated when absent.
  std::optional<double> cents = {};
  /// Later frames that vote on a frame's tuning.
  int tuning_look_ahead = 96;
  /// The most frames of one launch, which never changes a result. 0 is what suits the device.
  int block_frames = 0;
  bool onsets = false;
  bool profile = false;
};

}  // namespace chordcl::dsp
