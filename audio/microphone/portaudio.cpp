#include "audio/microphone/portaudio.hpp"

#include <fmt/core.h>

#include <stdexcept>

namespace chordcl::audio {

void check_portaudio(PaError status, std::string_view action) {
  if (status < 0) throw std::runtime_error(fmt::format("{}: {}", action, Pa_GetErrorText(status)));
}

PortAudio::PortAudio() {
  check_portaudio(Pa_Initialize(), "cannot start the sound system");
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

std::vector<InputDevice> list_inputs() { return PortAudio().inputs(); }

}  // namespace chordcl::audio
