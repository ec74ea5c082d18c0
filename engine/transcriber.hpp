#pragma once

#include <map>
#include <string>

#include "dsp/matcher.hpp"
#include "dsp/pipeline.hpp"
#include "engine/analysis.hpp"

namespace chordcl::engine {

dsp::Settings pipeline_settings(const AnalysisOptions& options);

/// Gathers one recording's analysis from the pipeline's frames.
class Transcriber : public dsp::Listener {
 public:
  explicit Transcriber(const AnalysisOptions& options);

  void on_scores(std::span<const dsp::FrameScores> scores) override;
  void on_onsets(std::span<const dsp::FrameOnsets> onsets) override;

  /// The chords that have become final since the last call.
  std::vector<music::TimedChord> take() { return matcher_.take(); }
  /// Once all frames of a recording of so many samples have come.
  Analysis finish(std::size_t samples);

 private:
  [[nodiscard]] double median_tuning_hz() const;

  AnalysisOptions options_;
  dsp::Matcher matcher_;
  Analysis analysis_;
  /// How many frames had each tuning, in tenths of a cent.
  std::map<long, std::size_t> tunings_;
};

}  // namespace chordcl::engine
