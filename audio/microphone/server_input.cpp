#include "audio/microphone/server_input.hpp"

#include <chrono>
#include <stdexcept>

#include "system/process.hpp"

namespace chordcl::audio {

std::unique_ptr<ServerInput> ServerInput::behind_open_input() {
  try {
    std::unique_ptr<ServerInput> input(new ServerInput);
    if (input->connect() && input->find_client() && input->find_source()) return input;
  } catch (const std::runtime_error&) {
    // Without the library there is no server.
  }
  return nullptr;
}

ServerInput::ServerInput()
    : loop_(pulse_.pa_mainloop_new()),
      context_(loop_ == nullptr
                   ? nullptr
                   : pulse_.pa_context_new(pulse_.pa_mainloop_get_api(loop_), "chordcl")) {}

ServerInput::~ServerInput() {
  if (stream_ != nullptr) pulse_.pa_stream_unref(stream_);
  if (context_ != nullptr) {
    pulse_.pa_context_disconnect(context_);
    pulse_.pa_context_unref(context_);
  }
  if (loop_ != nullptr) pulse_.pa_mainloop_free(loop_);
}

bool ServerInput::is_plain() const {
  const auto& map = positions_.map;
  return channels() == 1 ? map[0] == PA_CHANNEL_POSITION_MONO
                         : channels() == 2 && map[0] == PA_CHANNEL_POSITION_FRONT_LEFT &&
                               map[1] == PA_CHANNEL_POSITION_FRONT_RIGHT;
}

bool ServerInput::start() {
  // With the source's own positions there is nothing to map.
  stream_ = pulse_.pa_stream_new(context_, "Live chords", &format_, &positions_);
  constexpr std::uint32_t kServersChoice = -1;
  const std::uint32_t ten_milliseconds = format_.rate / 100 * format_.channels * sizeof(float);
  const pa_buffer_attr buffer{kServersChoice, kServersChoice, kServersChoice, kServersChoice,
                              ten_milliseconds};
  // Another source would have other sockets.
  const auto flags = static_cast<pa_stream_flags_t>(PA_STREAM_ADJUST_LATENCY | PA_STREAM_DONT_MOVE |
                                                    PA_STREAM_NO_REMIX_CHANNELS);
  return stream_ != nullptr &&
         pulse_.pa_stream_connect_record(stream_, source_name_.c_str(), &buffer, flags) >= 0 &&
         wait_until([this] { return pulse_.pa_stream_get_state(stream_) != PA_STREAM_CREATING; }) &&
         is_running();
}

void ServerInput::take(std::vector<float>& samples) {
  samples.clear();
  while (pulse_.pa_mainloop_iterate(loop_, 0, nullptr) > 0) {
    const void* data = nullptr;
    for (std::size_t size = 0; pulse_.pa_stream_peek(stream_, &data, &size) >= 0 && size > 0;) {
      const auto* first = static_cast<const float*>(data);
      // No data stands for a hole.
      if (first == nullptr) samples.resize(samples.size() + size / sizeof(float));
      if (first != nullptr) samples.insert(samples.end(), first, first + size / sizeof(float));
      pulse_.pa_stream_drop(stream_);
    }
  }
}

bool ServerInput::is_running() const {
  return pulse_.pa_stream_get_state(stream_) == PA_STREAM_READY;
}

bool ServerInput::connect() {
  return context_ != nullptr &&
         pulse_.pa_context_connect(context_, nullptr, PA_CONTEXT_NOAUTOSPAWN, nullptr) >= 0 &&
         wait_until([this] { return pulse_.pa_context_get_state(context_) >= PA_CONTEXT_READY; });
}

/// The connection that ALSA's plug-in has made for this process.
bool ServerInput::find_client() {
  const auto on_client = [](pa_context* context, const pa_client_info* client, int, void* user) {
    auto& self = *static_cast<ServerInput*>(user);
    if (client == nullptr || client->index == self.pulse_.pa_context_get_index(context)) return;
    const char* process =
        self.pulse_.pa_proplist_gets(client->proplist, PA_PROP_APPLICATION_PROCESS_ID);
    if (process != nullptr && process == std::to_string(system::process_id())) {
      self.clients_.insert(client->index);
    }
  };
  return complete(pulse_.pa_context_get_client_info_list(context_, on_client, this)) &&
         !clients_.empty();
}

bool ServerInput::find_source() {
  const auto on_stream = [](pa_context*, const pa_source_output_info* stream, int, void* user) {
    auto& self = *static_cast<ServerInput*>(user);
    if (stream != nullptr && self.clients_.contains(stream->client)) {
      self.source_index_ = stream->source;
    }
  };
  const auto on_source = [](pa_context*, const pa_source_info* source, int, void* user) {
    if (source == nullptr) return;
    auto& self = *static_cast<ServerInput*>(user);
    self.source_name_ = source->name;
    self.format_ = {PA_SAMPLE_FLOAT32NE, source->sample_spec.rate, source->sample_spec.channels};
    self.positions_ = source->channel_map;
  };
  // PipeWire links a stream to its source a moment after it is opened.
  wait_until([&] {
    return !complete(pulse_.pa_context_get_source_output_info_list(context_, on_stream, this)) ||
           source_index_ != PA_INVALID_INDEX;
  });
  return source_index_ != PA_INVALID_INDEX &&
         complete(pulse_.pa_context_get_source_info_by_index(context_, source_index_, on_source,
                                                             this)) &&
         channels() > 0;
}

bool ServerInput::wait_until(const std::function<bool()>& is_done) {
  constexpr int kStepMicroseconds = 20000;
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(1);
  while (!is_done()) {
    if (std::chrono::steady_clock::now() > deadline ||
        pulse_.pa_mainloop_prepare(loop_, kStepMicroseconds) < 0 ||
        pulse_.pa_mainloop_poll(loop_) < 0 || pulse_.pa_mainloop_dispatch(loop_) < 0) {
      return false;
    }
  }
  return true;
}

bool ServerInput::complete(pa_operation* operation) {
  if (operation == nullptr) return false;
  const bool is_done =
      wait_until([&] { return pulse_.pa_operation_get_state(operation) != PA_OPERATION_RUNNING; });
  if (!is_done) pulse_.pa_operation_cancel(operation);
  pulse_.pa_operation_unref(operation);
  return is_done;
}

}  // namespace chordcl::audio
