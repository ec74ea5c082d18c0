#include "engine/transcriber.hpp"

#include <cmath>

#include "engine/startup.hpp"

namespace chordcl::engine {

static_assert(dsp::kSampleRate == audio::kAnalysisRate);

dsp::Settings pipeline_settings(const AnalysisOptions& options) {
  return {.cents = tuning_cents(options.tuning_hz), .onsets = options.onsets};
}

Transcriber::Transcriber(const AnalysisOptions& options)
    : options_(options), matcher_(options.vocabulary, options.excerpt.start) {
  analysis_.start = analysis_.onsets.start = options.excerpt.start;
  analysis_.onsets.period = static_cast<double>(dsp::kOnsetHop) / dsp::kSampleRate;
  analysis_.chroma_period = static_cast<double>(dsp::kHop) / dsp::kSampleRate;
}

void Transcriber::on_scores(std::span<const dsp::FrameScores> scores) {
  for (const dsp::FrameScores& frame : scores) {
    matcher_.push(frame);
    if (options_.chroma) analysis_.chroma.push_back(dsp::note_probabilities(frame));
    // The estimate is exactly 0 in silence, which says nothing of the tuning.
    if (frame.cents != 0) ++tunings_[std::lround(10 * frame.cents)];
  }
}

void Transcriber::on_onsets(std::span<const dsp::FrameOnsets> onsets) {
  for (const dsp::FrameOnsets& frame : onsets) {
    for (std::size_t first = 0; first < frame.size(); first += music::Onsets::kBands) {
      analysis_.onsets.add(std::span(frame).subspan(first).first<music::Onsets::kBands>());
    }
  }
}

Analysis Transcriber::finish(std::size_t samples) {
  analysis_.end = analysis_.start + static_cast<double>(samples) / dsp::kSampleRate;
  analysis_.tuning_hz = options_.tuning_hz.value_or(median_tuning_hz());
  matcher_.finish(analysis_.end);
  analysis_.chords = matcher_.take();
  if (options_.onsets) {
    analysis_.onsets.resize(static_cast<int>(samples / dsp::kOnsetHop + 1));
  }
  return std::move(analysis_);
}

double Transcriber::median_tuning_hz() const {
  std::size_t frames = 0;
  for (const auto& [tenths, count] : tunings_) frames += count;
  std::size_t passed = 0;
  for (const auto& [tenths, count] : tunings_) {
    passed += count;
    if (2 * passed >= frames) return 440 * std::exp2(static_cast<double>(tenths) / 12000);
  }
  return 440;
}

}  // namespace chordcl::engine
