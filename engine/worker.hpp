#pragma once

#include <atomic>
#include <deque>
#include <functional>
#include <future>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "audio/source.hpp"
#include "chordcl/engine.hpp"
#include "dsp/pipeline.hpp"
#include "engine/startup.hpp"

namespace chordcl::engine {

using StartedDevices = std::shared_future<std::vector<StartedDevice>>;

/// How far a file has come, for the device that takes over from one that failed.
enum class FileState : std::uint8_t { Waiting, Opened, Done };

/// What the workers of one batch share.
struct BatchState {
  const Batch& batch;
  dsp::Settings settings;
  std::vector<FileState>& files;
  Startup& startup;
  std::atomic<std::size_t> next_file = 0;
  std::atomic<bool> failed = false;
  std::mutex mutex = {};
  StartedDevices started = {};

  /// Only a driver takes long enough to start for a thread to be worth it.
  [[nodiscard]] std::launch launch() const {
    return startup.needs_drivers() ? std::launch::async : std::launch::deferred;
  }
  /// They begin to start at the first call.
  StartedDevices devices() {
    const std::lock_guard lock(mutex);
    if (!started.valid()) started = std::async(launch(), &Startup::start, &startup, SIZE_MAX);
    return started;
  }
  [[nodiscard]] bool stopped() const { return failed || (batch.cancel && *batch.cancel); }
};

/// One thread's part of a batch. It decodes file after file into a pipeline of its own, so short
/// files share launches, and matches one block's scores while the device works on the next.
class Worker {
 public:
  /// Samples that are decoded at a time.
  static constexpr std::size_t kChunk = 1 << 15;

  /// Workers take the devices in turn, by `number`.
  Worker(BatchState& shared, std::size_t number) : shared_(shared), number_(number) {}

  /// Until no file is left.
  void run();

  /// Without a file it has used no device.
  struct Used {
    std::size_t device;
    std::string device_name;
    dsp::Profile profile;
  };
  std::optional<Used> used();

 private:
  void decode(std::size_t index);
  void begin_connecting();
  /// Waits for the pipeline, and does the steps that were kept.
  void connect();
  /// Does the step with the pipeline, or keeps it until there is one.
  void submit(std::function<void()> step);

  BatchState& shared_;
  std::size_t number_;
  struct Connection {
    std::size_t device;
    std::string device_name;
    std::unique_ptr<dsp::Pipeline> pipeline;
  };
  /// Allocating on a GPU mostly waits for the driver, so another thread does that too.
  std::future<Connection> connecting_;
  Connection connection_ = {};
  std::vector<float> chunk_ = std::vector<float>(kChunk);
  std::deque<std::function<void()>> waiting_;
  /// Holds the samples of those steps, and has this much room left.
  std::shared_ptr<void> head_start_memory_;
  std::span<float> head_start_;
};

}  // namespace chordcl::engine
