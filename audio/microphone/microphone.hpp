#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "audio/microphone/inputs.hpp"
#include "audio/microphone/sound_thread.hpp"

namespace chordcl::audio {

class ServerInput;

/// An open input, used by one thread. No call blocks for more than 2.5 s a step, whatever the
/// device does; errors are `std::runtime_error`s. Standard error is discarded from `start` on.
class Microphone {
 public:
  /// Opens the input that `choose_input` gives, at its own rate. `channel` counts from 1; without
  /// it, the first two channels are taken.
  Microphone(std::string_view input, std::optional<int> channel);
  ~Microphone();
  Microphone(const Microphone&) = delete;
  Microphone& operator=(const Microphone&) = delete;

  [[nodiscard]] const InputDevice& device() const { return device_; }
  /// How many channels `take` interleaves: 1 or 2.
  [[nodiscard]] int channels() const { return channels_; }

  void start();

  /// The finite samples that arrived since the last call, valid until the next. Does not wait.
  /// Throws once the device has gone, or has sent nothing for 2 s.
  std::span<const float> take();

  /// How often audio was lost because the system or the reader was too slow.
  [[nodiscard]] int overruns() const;

 private:
  struct Capture;

  void check_device(std::string_view action) const;
  void close_capture();
  void check_alive();

  std::optional<Hush> hush_;
  /// Only one of these two stays open.
  std::shared_ptr<Capture> capture_;
  std::shared_ptr<ServerInput> server_;
  InputDevice device_;
  std::optional<int> channel_;
  int channels_ = 1;
  int opened_channels_ = 1;
  std::vector<float> samples_;
  std::chrono::steady_clock::time_point last_call_;
  std::chrono::steady_clock::duration starved_{};
};

}  // namespace chordcl::audio
