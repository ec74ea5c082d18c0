#include "audio/microphone/inputs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <stdexcept>

#include "audio/microphone/portaudio.hpp"
#include "audio/microphone/sound_thread.hpp"

namespace chordcl::audio {
namespace {

bool mentions(std::string_view name, std::string_view part) {
  const auto same = [](unsigned char one, unsigned char other) {
    return std::tolower(one) == std::tolower(other);
  };
  return std::search(name.begin(), name.end(), part.begin(), part.end(), same) != name.end();
}

std::string describe_inputs(std::span<const InputDevice> inputs) {
  std::vector<std::string> names;
  for (const InputDevice& input : inputs) {
    names.push_back(fmt::format("{} ({})", input.index, input.name));
  }
  return fmt::to_string(fmt::join(names, ", "));
}

}  // namespace

InputDevice choose_input(std::span<const InputDevice> inputs, std::string_view wanted) {
  // PortAudio leaves out what it cannot open, so a busy device looks like a missing one.
  if (inputs.empty()) {
    throw std::runtime_error(
        "no audio input found: connect a microphone, or close the program that keeps it busy");
  }
  if (wanted.empty()) {
    const auto found = std::ranges::find_if(inputs, &InputDevice::is_default);
    return found == inputs.end() ? inputs.front() : *found;
  }
  const bool is_index = wanted.find_first_not_of("0123456789") == std::string_view::npos;
  std::vector<InputDevice> matches;
  for (const InputDevice& input : inputs) {
    if (wanted == input.name || wanted == std::to_string(input.index)) return input;
    if (!is_index && mentions(input.name, wanted)) matches.push_back(input);
  }
  if (matches.size() == 1) return matches.front();
  if (matches.empty()) {
    throw std::runtime_error(
        fmt::format("audio input \"{}\" is missing, or busy in another program; the inputs are {}",
                    wanted, describe_inputs(inputs)));
  }
  throw std::runtime_error(
      fmt::format("\"{}\" fits several audio inputs: {}", wanted, describe_inputs(matches)));
}

}  // namespace chordcl::audio

std::vector<chordcl::live::InputDevice> chordcl::live::list_inputs() {
  const audio::Hush hush;
  return audio::PortAudio::start()->inputs();
}
