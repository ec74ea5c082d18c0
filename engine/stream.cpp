#include "chordcl/stream.hpp"

#include <algorithm>

#include "audio/converter.hpp"
#include "chordcl/errors.hpp"
#include "engine/startup.hpp"
#include "engine/transcriber.hpp"

namespace chordcl {

struct SongStream::State {
  State(double sample_rate, int channel_count, const AnalysisOptions& options,
        const engine::StartedDevice& device)
      : rate(sample_rate),
        channels(channel_count),
        converter(options.excerpt),
        transcriber(std::make_shared<engine::Transcriber>(options)),
        pipeline(device.model, engine::pipeline_settings(options)),
        device_name(device.name) {
    pipeline.begin(transcriber);
  }

  void check_open() const {
    if (finished) throw UsageError("the stream has been finished");
  }

  void convert_pending() {
    converter.push({rate, channels, pending}, mono);
    pending.clear();
    send_mono();
  }

  void send_mono() {
    pipeline.push(mono);
    samples += mono.size();
    mono.clear();
  }

  double rate;
  int channels;
  audio::Converter converter;
  std::shared_ptr<engine::Transcriber> transcriber;
  dsp::Pipeline pipeline;
  std::string device_name;
  std::vector<float> pending;
  std::vector<float> mono;
  std::size_t samples = 0;
  std::size_t drained = 0;
  bool finished = false;
};

SongStream::SongStream(double sample_rate, int channels, const AnalysisOptions& options,
                       const DeviceOptions& device) {
  try {
    audio::check_layout(sample_rate, channels);
  } catch (const std::runtime_error& error) {
    throw UsageError(error.what());
  }
  state_ = std::make_unique<State>(sample_rate, channels, options,
                                   engine::start_device(device, dsp::file_weights()));
}

SongStream::SongStream(SongStream&&) noexcept = default;
SongStream& SongStream::operator=(SongStream&&) noexcept = default;
SongStream::~SongStream() = default;

void SongStream::push(std::span<const float> samples) {
  state_->check_open();
  if (samples.size() % state_->channels != 0) throw UsageError("the last frame lacks a channel");
  // The mixdown judges polarity block by block, so the caller's sizes must not set the blocks.
  const std::size_t block = std::size_t{4096} * state_->channels;
  std::vector<float>& pending = state_->pending;
  while (!samples.empty()) {
    const std::size_t count = std::min(samples.size(), block - pending.size());
    pending.insert(pending.end(), samples.data(), samples.data() + count);
    samples = samples.subspan(count);
    if (pending.size() == block) state_->convert_pending();
  }
}

std::vector<music::TimedChord> SongStream::take() {
  // Frames that share a launch share each load of a weight.
  constexpr std::size_t kLeastSamples = 48 * dsp::kHop;
  if (state_->samples - state_->drained >= kLeastSamples) {
    state_->pipeline.drain();
    state_->drained = state_->samples;
  }
  return state_->transcriber->take();
}

Song SongStream::finish() {
  state_->check_open();
  state_->finished = true;
  state_->convert_pending();
  state_->converter.finish(state_->mono);
  state_->send_mono();
  state_->pipeline.end();
  state_->pipeline.drain();
  Song song = state_->transcriber->finish(state_->samples);
  song.device = state_->device_name;
  std::ranges::move(state_->converter.warnings(), std::back_inserter(song.warnings));
  return song;
}

Song analyse(std::span<const float> samples, double sample_rate, int channels,
             const AnalysisOptions& options, const DeviceOptions& device) {
  SongStream stream(sample_rate, channels, options, device);
  stream.push(samples);
  return stream.finish();
}

}  // namespace chordcl
