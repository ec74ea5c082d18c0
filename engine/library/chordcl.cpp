#include "chordcl/chordcl.hpp"

#include <algorithm>
#include <stdexcept>

#include "audio/converter.hpp"
#include "engine/chord_stream.hpp"
#include "engine/engine.hpp"
#include "music/key.hpp"
#include "music/naming.hpp"

namespace chordcl {
namespace {

engine::AnalysisOptions analysis_options(const Options& options) {
  engine::AnalysisOptions converted;
  converted.vocabulary = static_cast<music::Vocabulary>(options.vocabulary);
  converted.tuning_hz = options.tuning_hz;
  return converted;
}

engine::DeviceOptions device_options(const Options& options) {
  engine::DeviceOptions converted;
  converted.device = options.device;
  return converted;
}

std::vector<Chord> spelled(std::span<const music::TimedChord> chords,
                           std::span<const music::TimedKey> keys) {
  std::vector<Chord> result;
  for (const music::TimedChord& timed : chords) {
    const std::optional key = music::key_at(keys, timed.start);
    result.push_back({timed.start, timed.end, music::harte_label(timed.chord, key),
                      music::chord_name(timed.chord, key), timed.confidence});
  }
  return result;
}

Result make_result(const engine::Analysis& analysis, std::span<const music::TimedKey> keys) {
  return {spelled(analysis.chords, keys), analysis.end, analysis.tuning_hz, analysis.warnings};
}

}  // namespace

struct Analyser::State {
  engine::AnalysisOptions options;
  engine::Engine engine;
};

Analyser::Analyser(const Options& options)
    : state_(new State{analysis_options(options), engine::Engine(device_options(options))}) {}
Analyser::Analyser(Analyser&&) noexcept = default;
Analyser& Analyser::operator=(Analyser&&) noexcept = default;
Analyser::~Analyser() = default;

Result Analyser::analyse(const std::filesystem::path& file) {
  const engine::Analysis analysis = state_->engine.analyse(file, state_->options);
  return make_result(analysis, music::estimate_keys(analysis.chords));
}

struct Stream::State {
  State(double sample_rate, int channel_count, const Options& options)
      : rate(sample_rate),
        channels(channel_count),
        chords(analysis_options(options), device_options(options)) {}

  /// Sends on what has gathered in `pending`.
  void flush() {
    if (finished) throw std::runtime_error("the stream has been finished");
    mono.clear();
    converter.push({rate, channels, pending}, mono);
    pending.clear();
    chords.push(mono);
  }

  double rate;
  int channels;
  engine::ChordStream chords;
  audio::Converter converter;
  std::vector<float> pending;
  std::vector<float> mono;
  bool finished = false;
};

Stream::Stream(double sample_rate, int channels, const Options& options) {
  audio::check_layout(sample_rate, channels);
  state_ = std::make_unique<State>(sample_rate, channels, options);
}
Stream::Stream(Stream&&) noexcept = default;
Stream& Stream::operator=(Stream&&) noexcept = default;
Stream::~Stream() = default;

void Stream::push(const float* samples, std::size_t frames) {
  // The mixdown judges polarity block by block, so the caller's sizes must not set the blocks.
  const std::size_t block = std::size_t{4096} * state_->channels;
  std::vector<float>& pending = state_->pending;
  for (std::span rest(samples, frames * state_->channels); !rest.empty();) {
    const std::size_t count = std::min(rest.size(), block - pending.size());
    pending.insert(pending.end(), rest.data(), rest.data() + count);
    rest = rest.subspan(count);
    if (pending.size() == block || state_->finished) state_->flush();
  }
}

std::vector<Chord> Stream::take() { return spelled(state_->chords.take(), {}); }

Result Stream::finish() {
  state_->flush();
  state_->finished = true;
  std::vector<float> rest;
  state_->converter.finish(rest);
  state_->chords.push(rest);
  Result result = make_result(state_->chords.finish(), {});
  result.warnings = state_->converter.warnings();
  return result;
}

}  // namespace chordcl
