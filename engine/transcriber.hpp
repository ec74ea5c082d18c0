#pragma once

#include <string>

#include "chordcl/song.hpp"
#include "dsp/matcher.hpp"
#include "dsp/pipeline.hpp"
#include "song/evidence.hpp"
#include "song/semitone.hpp"

namespace chordcl::engine {

dsp::Settings pipeline_settings(const AnalysisOptions& options);

/// Gathers one recording's song from the pipeline's frames.
class Transcriber : public dsp::Listener {
 public:
  explicit Transcriber(const AnalysisOptions& options);

  void on_scores(std::span<const dsp::FrameScores> scores) override;
  void on_onsets(std::span<const dsp::FrameOnsets> onsets) override;

  /// The chords that have become final since the last call. From then on nothing else is kept,
  /// so no key chooses the semitone or the third of a power chord.
  std::vector<music::TimedChord> take();
  /// Once all frames of a recording of so many samples have come.
  Song finish(std::size_t samples);

 private:
  void keep(const dsp::FrameScores& frame);

  dsp::Matcher matcher_;
  Song song_;
  std::shared_ptr<song::Evidence> evidence_ = std::make_shared<song::Evidence>();
  song::Tunings tunings_;
};

}  // namespace chordcl::engine
