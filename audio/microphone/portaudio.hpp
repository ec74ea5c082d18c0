#pragma once

#include <portaudio.h>

#include <chrono>
#include <memory>
#include <string_view>
#include <vector>

#include "audio/microphone/inputs.hpp"

namespace chordcl::audio {

/// How long the sound system may take to start, or to open or start an input.
inline constexpr std::chrono::milliseconds kSoundPatience{2500};

/// Throws "`action`: the reason" if `status` is an error.
void check_portaudio(PaError status, std::string_view action);

/// Keeps PortAudio started.
class PortAudio {
 public:
  /// Throws if the sound system fails or does not answer in time.
  static std::shared_ptr<const PortAudio> start();

  ~PortAudio();
  PortAudio(const PortAudio&) = delete;
  PortAudio& operator=(const PortAudio&) = delete;

  [[nodiscard]] const std::vector<InputDevice>& inputs() const { return inputs_; }

 private:
  PortAudio();

  std::vector<InputDevice> inputs_;
};

}  // namespace chordcl::audio
