#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "audio/source.hpp"
#include "music/chord.hpp"
#include "music/rhythm.hpp"
#include "music/timed_chord.hpp"

namespace chordcl::engine {

/// How likely each pitch class is to be in the chord, from 0 to 1.
using Chroma = std::array<float, music::kPitchClasses>;

struct AnalysisOptions {
  music::Vocabulary vocabulary = music::Vocabulary::Full;
  /// The frequency of A4; estimated when absent.
  std::optional<double> tuning_hz;
  audio::Excerpt excerpt;
  /// These two are the only results that grow with every frame, so they are made on request.
  bool onsets = false;
  bool chroma = false;
};

/// What was heard in one recording. Times are the file's own.
struct Analysis {
  double start = 0;
  double end = 0;
  double tuning_hz = 440;
  std::string device;
  /// Without gaps from `start` to `end`.
  std::vector<music::TimedChord> chords;
  music::Onsets onsets;
  /// Frame `i` is centred on `start + i * chroma_period`.
  std::vector<Chroma> chroma;
  double chroma_period = 0;
  std::vector<std::string> warnings;
};

}  // namespace chordcl::engine
