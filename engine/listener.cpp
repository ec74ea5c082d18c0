#include "audio/converter.hpp"
#include "audio/resampler.hpp"
#include "chordcl/engine.hpp"
#include "chordcl/errors.hpp"
#include "chordcl/live.hpp"
#include "engine/live_stream.hpp"
#include "song/follower.hpp"
#include "song/interpret.hpp"
#include "song/transcript.hpp"

namespace chordcl::live {

/// resampler -> model -> follower -> status, and beside them the transcript.
struct Listener::State {
  State(double sample_rate, const Settings& given, const DeviceOptions& device)
      : settings(given),
        rate(sample_rate),
        resampler(sample_rate),
        model({given.vocabulary, given.tuning_hz, kLiveHop}, device) {
    status.display = given.display;
  }

  Settings settings;
  double rate;
  audio::Resampler resampler;
  engine::LiveStream model;
  Follower follower;
  Status status;
  Transcript transcript;
  std::size_t received = 0;
  std::vector<float> resampled;
};

Listener::Listener(double sample_rate, const Settings& settings, const DeviceOptions& device) {
  audio::check_layout(sample_rate, 1);
  state_ = std::make_unique<State>(sample_rate, settings, device);
}

Listener::Listener(Listener&&) noexcept = default;
Listener& Listener::operator=(Listener&&) noexcept = default;
Listener::~Listener() = default;

std::span<const Frame> Listener::push(std::span<const float> samples,
                                      const std::function<void(const Status&)>& on_change) {
  State& state = *state_;
  state.received += samples.size();
  state.resampled.clear();
  state.resampler.push(samples, state.resampled);
  const std::span<const Frame> frames = state.model.push(state.resampled);
  for (const Frame& frame : frames) {
    const Reading& reading = state.follower.hear(frame);
    if (state.settings.transcribe) state.transcript.add(frame, reading);
    if (state.status.update(frame, reading) && on_change) on_change(state.status);
  }
  return frames;
}

Status& Listener::status() { return state_->status; }

Song Listener::song() const {
  if (!state_->settings.transcribe) throw UsageError("the listener was not asked to transcribe");
  Song song = state_->transcript.song(static_cast<double>(state_->received) / state_->rate);
  song.device = state_->model.device();
  song.model_version = model_version();
  song.options = {.vocabulary = state_->settings.vocabulary,
                  .tuning_hz = state_->settings.tuning_hz,
                  .bars = false};
  song::find_keys(song);
  return song;
}

}  // namespace chordcl::live
