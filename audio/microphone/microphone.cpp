#include "audio/microphone/microphone.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <stdexcept>
#include <string>
#include <utility>

#include "audio/microphone/portaudio.hpp"
#include "audio/microphone/sample_ring.hpp"
#include "audio/microphone/server_input.hpp"

namespace chordcl::audio {
namespace {

using namespace std::chrono_literals;

constexpr double kLowestInputRate = 4000;
constexpr double kHighestInputRate = 768000;
/// How far the reader may fall behind before audio is lost.
constexpr double kRingSeconds = 8;
constexpr double kCallbackSeconds = 0.01;
constexpr double kDriverBufferSeconds = 0.06;
/// An unplugged device often raises no error: its data just stops.
constexpr auto kLongestStarvation = 2s;
constexpr auto kClosingPatience = 400ms;

}  // namespace

/// What the callback uses. It is shared with any call that was left hanging.
struct Microphone::Capture {
  Capture(std::shared_ptr<const PortAudio> started, double rate, int opened_channels)
      : system(std::move(started)),
        channels(opened_channels),
        ring(static_cast<std::size_t>(kRingSeconds * rate) * channels) {}
  Capture(const Capture&) = delete;
  Capture& operator=(const Capture&) = delete;
  ~Capture() {
    if (stream != nullptr) system->Pa_CloseStream(stream);
  }

  /// Runs on the driver's thread, so it only copies.
  static int receive(const void* input, void* /*output*/, unsigned long frames,
                     const PaStreamCallbackTimeInfo* /*time*/, PaStreamCallbackFlags flags,
                     void* self) noexcept {
    Capture& capture = *static_cast<Capture*>(self);
    const std::span samples(static_cast<const float*>(input), frames * capture.channels);
    const bool lost = !capture.ring.write(samples) || (flags & paInputOverflow) != 0;
    if (lost && !capture.losing) ++capture.overruns;
    capture.losing = lost;
    return paContinue;
  }

  PaError open(const InputDevice& device) {
    const PaStreamParameters parameters{device.index, channels, paFloat32, kDriverBufferSeconds,
                                        nullptr};
    const auto frames = static_cast<unsigned long>(device.rate * kCallbackSeconds);
    const PaError status = system->Pa_OpenStream(&stream, &parameters, nullptr, device.rate, frames,
                                                 paNoFlag, receive, this);
    if (status != paNoError) return status;
    return system->Pa_SetStreamFinishedCallback(
        stream, [](void* self) { static_cast<Capture*>(self)->finished = true; });
  }

  std::shared_ptr<const PortAudio> system;
  int channels;
  SampleRing ring;
  PaStream* stream = nullptr;
  bool losing = false;
  std::atomic<int> overruns = 0;
  std::atomic<bool> finished = false;
};

Microphone::Microphone(std::string_view input, std::optional<int> channel) : channel_(channel) {
  const Hush hush;
  auto system = PortAudio::start();
  device_ = choose_input(system->inputs(), input);
  const std::string action = fmt::format("cannot open audio input \"{}\"", device_.name);
  check_device(action);
  // Asked for one channel, a sound server would mix the others into it.
  opened_channels_ = std::max(std::min(device_.channels, 2), channel.value_or(1));
  auto capture = std::make_shared<Capture>(std::move(system), device_.rate, opened_channels_);
  const auto status =
      within(kSoundPatience, [capture, device = device_] { return capture->open(device); });
  capture->system->check(status.value_or(paTimedOut), action);
  capture_ = std::move(capture);

  // A sound server claims dozens of channels, whatever its source has.
  if (std::unique_ptr server = ServerInput::behind_open_input()) {
    device_.channels = server->channels();
    if (!server->is_plain()) {
      close_capture();
      device_.rate = server->rate();
      opened_channels_ = server->channels();
      server_ = std::move(server);
    }
    check_device(action);
  }
  channels_ = channel ? 1 : std::min(opened_channels_, 2);
}

Microphone::~Microphone() {
  const Hush hush;
  close_capture();
}

void Microphone::start() {
  hush_.emplace();
  const std::string action = fmt::format("cannot start audio input \"{}\"", device_.name);
  if (server_) {
    if (!server_->start()) throw std::runtime_error(action + ": its sound server refuses");
  } else {
    const auto status = within(kSoundPatience, [capture = capture_] {
      return capture->system->Pa_StartStream(capture->stream);
    });
    capture_->system->check(status.value_or(paTimedOut), action);
  }
  last_call_ = std::chrono::steady_clock::now();
}

std::span<const float> Microphone::take() {
  if (server_) {
    server_->take(samples_);
  } else {
    capture_->ring.take(samples_);
  }
  check_alive();
  const std::size_t frames = samples_.size() / opened_channels_;
  const std::size_t first = channel_.value_or(1) - 1;
  for (std::size_t frame = 0; frame < frames; ++frame) {
    for (int kept = 0; kept < channels_; ++kept) {
      samples_[frame * channels_ + kept] = samples_[frame * opened_channels_ + first + kept];
    }
  }
  samples_.resize(frames * channels_);
  std::ranges::replace_if(
      samples_, [](float sample) { return !std::isfinite(sample); }, 0.0F);
  return samples_;
}

int Microphone::overruns() const { return capture_ ? capture_->overruns.load() : 0; }

void Microphone::check_device(std::string_view action) const {
  if (channel_ && (*channel_ < 1 || *channel_ > device_.channels)) {
    throw std::runtime_error(
        fmt::format("{}: it has no channel {}, only 1 to {}", action, *channel_, device_.channels));
  }
  if (!(device_.rate >= kLowestInputRate && device_.rate <= kHighestInputRate)) {
    throw std::runtime_error(fmt::format("{}: its sample rate, {} Hz, is outside {} to {} Hz",
                                         action, device_.rate, kLowestInputRate,
                                         kHighestInputRate));
  }
}

void Microphone::close_capture() {
  within(kClosingPatience, [capture = std::move(capture_)]() mutable {
    capture.reset();
    return true;
  });
}

void Microphone::check_alive() {
  const auto now = std::chrono::steady_clock::now();
  // Time in which this process was stopped is not the device's fault.
  starved_ += std::min<decltype(starved_)>(now - std::exchange(last_call_, now), 200ms);
  if (!samples_.empty()) {
    starved_ = {};
  } else if ((server_ ? !server_->is_running() : capture_->finished.load()) ||
             starved_ > kLongestStarvation) {
    throw std::runtime_error(fmt::format(
        "audio input \"{}\" stopped: it was unplugged, or its sound server ended", device_.name));
  }
}

}  // namespace chordcl::audio
