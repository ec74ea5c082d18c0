#include "audio/microphone/microphone.hpp"

#include "chordcl/errors.hpp"

namespace chordcl {

std::vector<live::InputDevice> live::list_inputs() {
  throw Error("this build has no microphone support");
}

audio::Microphone::Microphone(std::string_view, std::optional<int>) { live::list_inputs(); }
audio::Microphone::~Microphone() = default;
void audio::Microphone::start() {}
std::span<const float> audio::Microphone::take() { return {}; }
int audio::Microphone::overruns() const { return 0; }

}  // namespace chordcl
