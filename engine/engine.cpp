#include "chordcl/engine.hpp"

#include <algorithm>
#include <map>
#include <mutex>

#include "engine/transcriber.hpp"
#include "engine/worker.hpp"
#include "system/cores.hpp"
#include "system/process.hpp"

namespace chordcl {
namespace {

using engine::BatchState;
using engine::Worker;

/// From a few files spread over the batch. A pipe counts as a song.
double estimate_seconds(const Batch& batch) {
  constexpr double kSong = 240;
  const std::size_t probes = std::min<std::size_t>(batch.files.size(), 4);
  const Excerpt& excerpt = batch.options.excerpt;
  double sum = 0;
  for (std::size_t probe = 0; probe < probes; ++probe) {
    const std::filesystem::path& path = batch.files[probe * batch.files.size() / probes];
    std::error_code missing;
    const bool is_file = path != "-" && std::filesystem::is_regular_file(path, missing);
    const double duration = is_file ? audio::estimate_duration(path).value_or(kSong) : kSong;
    sum += std::max(0., std::min(duration, excerpt.end.value_or(duration)) - excerpt.start);
  }
  return sum / static_cast<double>(probes) * static_cast<double>(batch.files.size());
}

/// Each has a file open to read and one to write, and a driver needs some too.
std::size_t most_workers(std::size_t wanted, bool with_drivers) {
  const std::size_t kept = with_drivers ? 8 : 2;
  const std::size_t handles = system::free_file_handles(kept + 2 * wanted);
  return std::max(handles, kept + 2) / 2 - kept / 2;
}

}  // namespace

struct Engine::State {
  void work(BatchState& shared, std::size_t number) {
    try {
      Worker worker(shared, number);
      worker.run();
      if (const std::optional used = worker.used()) {
        const std::lock_guard lock(mutex);
        dsp::Profile& sum = profiles[{used->device, used->device_name}];
        for (const dsp::StageTime& time : used->profile.stages()) sum.add(time);
      }
    } catch (...) {
      shared.failed = true;
      throw;
    }
  }

  /// The files that are not done, on the devices that the startup gives.
  void run(const Batch& batch, engine::Startup& startup, std::vector<engine::FileState>& files) {
    BatchState shared{batch, engine::pipeline_settings(batch.options), files, startup};
    shared.settings.profile = options.profile;

    std::size_t count = batch.jobs > 0 ? batch.jobs : system::usable_cores();
    // Each device needs a worker of its own, and only starting them tells how many there are.
    if (options.device == "all" || options.device.find(',') != std::string::npos) {
      count = std::max(count, shared.devices().get().size());
    }
    count = most_workers(std::min(count, batch.files.size()), startup.needs_drivers());
    // This thread is the first worker.
    std::vector<std::future<void>> workers(count);
    for (std::size_t number = 0; number < count; ++number) {
      workers[number] = std::async(number == 0 ? std::launch::deferred : std::launch::async,
                                   [&, number] { work(shared, number); });
    }
    for (const std::future<void>& worker : workers) worker.wait();
    for (std::future<void>& worker : workers) worker.get();
  }

  DeviceOptions options;
  std::mutex mutex = {};
  /// By the device's place among the named ones, and its name.
  std::map<std::pair<std::size_t, std::string>, dsp::Profile> profiles = {};
};

Engine::Engine(DeviceOptions options) : state_(new State{std::move(options)}) {}

Engine::~Engine() = default;

void Engine::analyse(const Batch& batch) {
  if (batch.files.empty()) return;
  engine::Startup startup(state_->options, dsp::file_weights(),
                          [&] { return estimate_seconds(batch); });
  std::vector<engine::FileState> files(batch.files.size());
  for (;;) {
    try {
      return state_->run(batch, startup, files);
    } catch (const DeviceError& error) {
      startup.give_up(error);
    }
  }
}

Song Engine::analyse(const std::filesystem::path& file, const AnalysisOptions& options) {
  Song result;
  analyse({.files = std::span(&file, 1),
           .options = options,
           .on_result = [&](std::size_t, Song song) { result = std::move(song); },
           .on_error = [&](std::size_t, const std::string& cause) { throw FileError(file, cause); },
           .on_progress = {}});
  return result;
}

std::vector<StageProfile> Engine::profile() const {
  const std::lock_guard lock(state_->mutex);
  std::vector<StageProfile> stages;
  for (const auto& [device, profile] : state_->profiles) {
    for (const auto& [cost, launches, seconds] : profile.stages()) {
      stages.push_back(
          {device.second, std::string(cost.stage), launches, seconds, cost.operations, cost.bytes});
    }
  }
  return stages;
}

}  // namespace chordcl
