#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "builtin/code.hpp"
#include "tensors/safetensors.hpp"

namespace chordcl::dsp {

// The shapes that training fixes; all others come from the weights.
inline constexpr int kSampleRate = 11025;
inline constexpr int kHop = 1024;
inline constexpr int kFftSize = 1024;
inline constexpr int kFftBins = kFftSize / 2;
inline constexpr int kDecimation = 4;
inline constexpr int kTemporalTaps = 5;

/// MIDI notes.
struct NoteRange {
  int first;
  int count;
};
inline constexpr NoteRange kBassNotes{24, 62};
inline constexpr NoteRange kTrebleNotes{60, 48};
inline constexpr NoteRange kChromaNotes{24, 72};
inline constexpr int kPitchesPerNote = 3;
inline constexpr int kPitches = kPitchesPerNote * (kBassNotes.count + kTrebleNotes.count);

/// Trained networks of one shape, whose logits are averaged, and the windows that they were trained
/// with, from a file that `prepare_weights` made. That must outlive `stored`.
struct Model {
  explicit Model(std::string_view prepared);

  [[nodiscard]] std::vector<float> operator[](const std::string& name) const {
    return tensors::decode(stored.at(name)).values;
  }

  std::map<std::string, tensors::Stored> stored;
  int networks;
  int hidden;
  int channels;
  std::vector<int> dilations;
  /// Semitones from a note to those that it gathers.
  std::vector<int> offsets;
  /// Temporal taps on earlier frames: all but one if the model looks only backwards.
  int taps_before;
  /// Samples from a frame's position to just past each window.
  int bass_end;
  int treble_end;
};

/// A model that is compiled in.
struct ShippedModel {
  std::string_view name;
  /// For the built-in device, when the library was built.
  std::string_view prepared;
  /// As training exports them, and their shapes for the kernels' source. Empty without OpenCL.
  std::string_view trained;
  std::string_view shapes;
  /// The kernels for the built-in device.
  std::span<const builtin::Code> code;
};

ShippedModel file_weights();
ShippedModel live_weights();

}  // namespace chordcl::dsp
