#include "chordcl/engine.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <stdexcept>

#include "engine/transcriber.hpp"
#include "engine/worker.hpp"
#include "opencl/cache.hpp"
#include "opencl/drivers.hpp"
#include "system/cores.hpp"

namespace chordcl {
namespace {

using engine::BatchState;
using engine::Startup;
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

}  // namespace

struct Engine::State {
  Startup start(const Batch& batch) {
    const std::lock_guard lock(mutex);
    if (!startup.valid()) {
      startup = std::async(std::launch::async, [this, &batch] {
        return engine::start_devices(options, dsp::file_weights(),
                                     [&] { return estimate_seconds(batch); });
      });
    }
    return startup;
  }

  void await_start() {
    const std::lock_guard lock(mutex);
    if (startup.valid()) startup.wait();
  }

  void work(BatchState& shared, std::size_t number) {
    try {
      Worker worker(shared, number);
      worker.run();
      if (const std::optional used = worker.used()) {
        const std::lock_guard lock(mutex);
        for (const dsp::StageTime& time : used->profile.stages()) profiles[used->device].add(time);
      }
    } catch (...) {
      shared.failed = true;
      throw;
    }
  }

  /// Each device needs a worker of its own, and only starting them tells how many there are.
  std::size_t count_workers(const Batch& batch) {
    std::size_t workers = batch.jobs > 0 ? batch.jobs : system::usable_cores();
    if (options.device == "all" || options.device.find(',') != std::string::npos) {
      workers = std::max(workers, start(batch).get().size());
    }
    return std::min(workers, batch.files.size());
  }

  DeviceOptions options;
  std::mutex mutex = {};
  Startup startup = {};
  std::map<std::size_t, dsp::Profile> profiles = {};
};

std::string model_version() {
  static const std::string kVersion = opencl::fingerprint(dsp::file_weights()).substr(0, 12);
  return kVersion;
}

Engine::Engine(DeviceOptions options) : state_(new State{std::move(options)}) {
  opencl::prepare_drivers();
}

Engine::~Engine() = default;

void Engine::analyse(const Batch& batch) {
  if (batch.files.empty()) return;
  BatchState shared{batch, engine::pipeline_settings(batch.options),
                    [&] { return state_->start(batch); }};
  shared.settings.profile = state_->options.profile;

  std::vector<std::future<void>> workers(state_->count_workers(batch));
  for (std::size_t number = 0; number < workers.size(); ++number) {
    workers[number] = std::async(std::launch::async, [&, number] { state_->work(shared, number); });
  }
  for (const std::future<void>& worker : workers) worker.wait();
  // The start reads the batch, and a cancelled one may have left it running.
  state_->await_start();
  for (std::future<void>& worker : workers) worker.get();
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
      stages.push_back({state_->startup.get()[device].name, std::string(cost.stage), launches,
                        seconds, cost.operations, cost.bytes});
    }
  }
  return stages;
}

}  // namespace chordcl
