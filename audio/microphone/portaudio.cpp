#include "audio/microphone/portaudio.hpp"

#include <fmt/core.h>

#include <stdexcept>

#include "audio/microphone/sound_thread.hpp"

namespace chordcl::audio {

void PortAudio::check(PaError status, std::string_view action) const {
  if (status >= 0) return;
  const char* reason = Pa_GetErrorText(status);
  if (status == paDeviceUnavailable) reason = "it is unplugged, or busy in another program";
  if (status == paInvalidSampleRate) reason = "it refuses its own sample rate";
  if (status == paUnanticipatedHostError) reason = Pa_GetLastHostErrorInfo()->errorText;
  throw std::runtime_error(fmt::format("{}: {}", action, reason));
}

std::shared_ptr<const PortAudio> PortAudio::start() {
  auto started =
      within(kSoundPatience, [] { return std::shared_ptr<const PortAudio>(new PortAudio); });
  if (!started) throw std::runtime_error("the sound system does not answer");
  return *started;
}

PortAudio::PortAudio() {
  check(Pa_Initialize(), "cannot start the sound system");
  for (int index = 0; index < Pa_GetDeviceCount(); ++index) {
    const PaDeviceInfo& info = *Pa_GetDeviceInfo(index);
    if (info.maxInputChannels == 0) continue;
    inputs_.push_back({.index = index,
                       .name = info.name,
                       .system = Pa_GetHostApiInfo(info.hostApi)->name,
                       .channels = info.maxInputChannels,
                       .rate = info.defaultSampleRate,
                       .is_default = index == Pa_GetDefaultInputDevice()});
  }
}

PortAudio::~PortAudio() { Pa_Terminate(); }

}  // namespace chordcl::audio
