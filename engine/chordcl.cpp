#include "chordcl/chordcl.hpp"

#include "chordcl/engine.hpp"
#include "chordcl/music/naming.hpp"
#include "chordcl/stream.hpp"

namespace chordcl {
namespace {

AnalysisOptions analysis_options(const Options& options) {
  return {.vocabulary = static_cast<music::Vocabulary>(options.vocabulary),
          .tuning_hz = options.tuning_hz,
          .bars = false};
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

Result make_result(const Song& song, std::span<const music::TimedKey> keys) {
  return {spelled(song.chords, keys), song.end, song.tuning_hz, song.warnings};
}

}  // namespace

struct Analyser::State {
  AnalysisOptions options;
  Engine engine;
};

Analyser::Analyser(const Options& options)
    : state_(new State{analysis_options(options), Engine({.device = options.device})}) {}
Analyser::Analyser(Analyser&&) noexcept = default;
Analyser& Analyser::operator=(Analyser&&) noexcept = default;
Analyser::~Analyser() = default;

Result Analyser::analyse(const std::filesystem::path& file) {
  const Song song = state_->engine.analyse(file, state_->options);
  return make_result(song, song.keys);
}

struct Stream::State {
  SongStream stream;
  std::size_t channels;
};

Stream::Stream(double sample_rate, int channels, const Options& options)
    : state_(new State{
          SongStream(sample_rate, channels, analysis_options(options), {.device = options.device}),
          static_cast<std::size_t>(channels)}) {}
Stream::Stream(Stream&&) noexcept = default;
Stream& Stream::operator=(Stream&&) noexcept = default;
Stream::~Stream() = default;

void Stream::push(const float* samples, std::size_t frames) {
  state_->stream.push({samples, frames * state_->channels});
}

std::vector<Chord> Stream::take() { return spelled(state_->stream.take(), {}); }

Result Stream::finish() { return make_result(state_->stream.finish(), {}); }

}  // namespace chordcl
