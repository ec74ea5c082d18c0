#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace chordcl::audio {

/// A microphone, an interface or a sound server's input.
struct InputDevice {
  /// What `--input` takes.
  int index = 0;
  std::string name;
  /// The sound system that offers it, such as "ALSA".
  std::string system;
  int channels = 0;
  /// Its own samples a second.
  double rate = 0;
  bool is_default = false;
};

/// Every input; none on a machine without sound. Prints nothing. Throws `std::runtime_error` if
/// the sound system does not start.
std::vector<InputDevice> list_inputs();

/// The input that `wanted` names: an index, a name or a part of one in either case, or nothing for
/// the default. Throws `std::runtime_error` unless that is exactly one input.
InputDevice choose_input(std::span<const InputDevice> inputs, std::string_view wanted);

}  // namespace chordcl::audio
