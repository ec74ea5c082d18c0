#include "engine/transcriber.hpp"

#include "audio/source.hpp"
#include "chordcl/engine.hpp"
#include "engine/startup.hpp"
#include "song/implied_thirds.hpp"
#include "song/interpret.hpp"

namespace chordcl::engine {

static_assert(dsp::kSampleRate == audio::kAnalysisRate);
static_assert(Frames::kPeriod == static_cast<double>(dsp::kHop) / dsp::kSampleRate);

dsp::Settings pipeline_settings(const AnalysisOptions& options) {
  return {.cents = tuning_cents(options.tuning_hz), .onsets = options.bars};
}

Transcriber::Transcriber(const AnalysisOptions& options)
    : matcher_(options.vocabulary, options.excerpt.start) {
  song_.options = options;
  song_.model_version = model_version();
  song_.start = evidence_->onsets.start = options.excerpt.start;
  evidence_->onsets.period = static_cast<double>(dsp::kOnsetHop) / dsp::kSampleRate;
}

void Transcriber::on_scores(std::span<const dsp::FrameScores> scores) {
  for (const dsp::FrameScores& frame : scores) {
    matcher_.push(frame);
    if (evidence_) keep(frame);
    tunings_.add(frame.cents);
  }
}

void Transcriber::on_onsets(std::span<const dsp::FrameOnsets> onsets) {
  if (!evidence_) return;
  for (const dsp::FrameOnsets& frame : onsets) {
    for (std::size_t first = 0; first < frame.size(); first += music::Onsets::kBands) {
      evidence_->onsets.add(std::span(frame).subspan(first).first<music::Onsets::kBands>());
    }
  }
}

std::vector<music::TimedChord> Transcriber::take() {
  evidence_.reset();
  song_.options.bars = false;
  matcher_.take_power_chords();
  return matcher_.take();
}

void Transcriber::keep(const dsp::FrameScores& frame) {
  const Chroma notes = dsp::note_probabilities(frame);
  const Chroma bass = dsp::bass_probabilities(frame);
  evidence_->notes.add(notes);
  evidence_->bass.add(bass);
  const AnalysisOptions& options = song_.options;
  if (options.chroma || options.probabilities) song_.frames.chroma.push_back(notes);
  if (!options.probabilities) return;
  song_.frames.chords.push_back(dsp::chord_probabilities(frame, options.vocabulary));
  song_.frames.bass.push_back(bass);
  song_.frames.change.push_back(dsp::change_probability(frame));
}

Song Transcriber::finish(std::size_t samples) {
  song_.end = song_.start + static_cast<double>(samples) / dsp::kSampleRate;
  song_.tuning_hz = song_.options.tuning_hz.value_or(tunings_.hertz());
  matcher_.finish(song_.end);
  song_.chords = matcher_.take();
  if (!evidence_) return std::move(song_);
  if (!song_.options.tuning_hz) tunings_.choose_semitone(song_, *evidence_);
  if (song_.options.bars) {
    evidence_->onsets.resize(static_cast<int>(samples / dsp::kOnsetHop + 1));
  }
  song_.evidence = std::move(evidence_);
  song::imply_thirds(song_, matcher_.take_power_chords());
  song::interpret(song_);
  return std::move(song_);
}

}  // namespace chordcl::engine
