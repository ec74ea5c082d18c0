#pragma once

#include <portaudio.h>

#include <chrono>
#include <memory>
#include <string_view>
#include <vector>

#include "audio/microphone/inputs.hpp"
#include "system/shared_library.hpp"

namespace chordcl::audio {

/// How long the sound system may take to start, or to open or start an input.
inline constexpr std::chrono::milliseconds kSoundPatience{2500};

/// Keeps PortAudio started. It is loaded here and not linked, so that analysing a file does not
/// wait for ALSA's and JACK's libraries.
class PortAudio {
  system::SharedLibrary library_{"libportaudio.so.2",
                                 "live input needs PortAudio: install libportaudio2"};

 public:
  /// Throws if the sound system fails or does not answer in time.
  static std::shared_ptr<const PortAudio> start();

  ~PortAudio();
  PortAudio(const PortAudio&) = delete;
  PortAudio& operator=(const PortAudio&) = delete;

  [[nodiscard]] const std::vector<InputDevice>& inputs() const { return inputs_; }
  /// Throws "`action`: the reason" if `status` is an error.
  void check(PaError status, std::string_view action) const;

  CHORDCL_IMPORT(library_, Pa_CloseStream);
  CHORDCL_IMPORT(library_, Pa_GetDefaultInputDevice);
  CHORDCL_IMPORT(library_, Pa_GetDeviceCount);
  CHORDCL_IMPORT(library_, Pa_GetDeviceInfo);
  CHORDCL_IMPORT(library_, Pa_GetErrorText);
  CHORDCL_IMPORT(library_, Pa_GetHostApiInfo);
  CHORDCL_IMPORT(library_, Pa_GetLastHostErrorInfo);
  CHORDCL_IMPORT(library_, Pa_Initialize);
  CHORDCL_IMPORT(library_, Pa_OpenStream);
  CHORDCL_IMPORT(library_, Pa_SetStreamFinishedCallback);
  CHORDCL_IMPORT(library_, Pa_StartStream);
  CHORDCL_IMPORT(library_, Pa_Terminate);

 private:
  PortAudio();

  std::vector<InputDevice> inputs_;
};

}  // namespace chordcl::audio
