#pragma once

#include <portaudio.h>

#include <string_view>
#include <vector>

#include "audio/microphone/inputs.hpp"

namespace chordcl::audio {

/// Throws "`action`: PortAudio's reason" if `status` is an error.
void check_portaudio(PaError status, std::string_view action);

/// Keeps PortAudio started.
class PortAudio {
 public:
  PortAudio();
  ~PortAudio();
  PortAudio(const PortAudio&) = delete;
  PortAudio& operator=(const PortAudio&) = delete;

  [[nodiscard]] const std::vector<InputDevice>& inputs() const { return inputs_; }

 private:
  std::vector<InputDevice> inputs_;
};

}  // namespace chordcl::audio
