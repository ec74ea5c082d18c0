#include <algorithm>
#include <cmath>

#include "audio/converter.hpp"
#include "audio/resampler.hpp"
#include "chordcl/engine.hpp"
#include "chordcl/errors.hpp"
#include "chordcl/live.hpp"
#include "engine/live_stream.hpp"
#include "song/follower.hpp"
#include "song/interpret.hpp"
#include "song/transcript.hpp"
#include "song/tuner.hpp"

namespace chordcl::live {

static_assert(Tuner::kRate == audio::kAnalysisRate);

/// resampler -> model -> follower -> status, and beside them the tuner and the transcript.
struct Listener::State {
  State(double sample_rate, const Settings& given, const DeviceOptions& device)
      : settings(given),
        rate(sample_rate),
        resampler(sample_rate),
        model({given.vocabulary, given.tuning_hz, kLiveHop}, device),
        tuner(given.tuning_hz.value_or(440)) {
    status.display = given.display;
  }

  Settings settings;
  double rate;
  audio::Resampler resampler;
  engine::LiveStream model;
  Follower follower;
  Tuner tuner;
  Status status;
  Transcript transcript;
  std::size_t received = 0;
  std::int64_t tuner_received = 0;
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
  std::span<const float> unheard = state.resampled;
  const auto feed_tuner = [&](std::int64_t wanted) {
    const auto count = std::clamp<std::int64_t>(wanted, 0, std::ssize(unheard));
    state.tuner.push(unheard.first(count));
    state.tuner_received += count;
    unheard = unheard.subspan(count);
  };
  for (const Frame& frame : frames) {
    feed_tuner(std::llround(frame.time * Tuner::kRate) - state.tuner_received);
    const Reading& reading = state.follower.hear(frame);
    if (state.settings.transcribe) state.transcript.add(frame, reading);
    const std::optional pitch = state.tuner.read(reading);
    if (state.status.update(frame, reading, pitch) && on_change) on_change(state.status);
  }
  feed_tuner(std::ssize(unheard));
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
