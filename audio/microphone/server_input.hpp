#pragma once

#include <functional>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "audio/microphone/libpulse.hpp"

namespace chordcl::audio {

/// A source of PulseAudio or PipeWire, socket by socket. Through ALSA, and so through PortAudio,
/// the server maps channels by speaker position: a socket may be silent, or another, or a mix.
/// No step waits for more than a second.
class ServerInput {
 public:
  /// The source behind the input that this process has just opened. Null if no server feeds it.
  static std::unique_ptr<ServerInput> behind_open_input();

  ServerInput(const ServerInput&) = delete;
  ServerInput& operator=(const ServerInput&) = delete;
  ~ServerInput();

  [[nodiscard]] int channels() const { return format_.channels; }
  [[nodiscard]] double rate() const { return format_.rate; }
  /// Whether it is mono or left and right, which arrive unchanged through ALSA.
  [[nodiscard]] bool is_plain() const;

  [[nodiscard]] bool start();
  /// Replaces the content of `samples` with all channels of what has arrived.
  void take(std::vector<float>& samples);
  [[nodiscard]] bool is_running() const;

 private:
  ServerInput();

  bool connect();
  bool find_client();
  bool find_source();
  bool wait_until(const std::function<bool()>& is_done);
  bool complete(pa_operation* operation);

  Libpulse pulse_;
  pa_mainloop* loop_;
  pa_context* context_;
  pa_stream* stream_ = nullptr;
  std::set<std::uint32_t> clients_;
  std::uint32_t source_index_ = PA_INVALID_INDEX;
  std::string source_name_;
  pa_sample_spec format_{};
  pa_channel_map positions_{};
};

}  // namespace chordcl::audio
