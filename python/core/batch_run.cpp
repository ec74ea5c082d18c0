#include "python/core/batch_run.hpp"

#include <utility>

namespace chordcl::python {

BatchRun::BatchRun(std::vector<std::filesystem::path> files, const AnalysisOptions& options,
                   const DeviceOptions& device, unsigned jobs)
    : files_(std::move(files)), thread_(&BatchRun::run, this, options, device, jobs) {}

void BatchRun::run(const AnalysisOptions& options, const DeviceOptions& device, unsigned jobs) try {
  Engine(device).analyse(
      {.files = files_,
       .options = options,
       .jobs = jobs,
       .on_result = [&](std::size_t index, Song song) { deliver(index, std::move(song)); },
       .on_error = [&](std::size_t index, const std::string& cause) { deliver(index, cause); },
       .cancel = &cancelled_});
} catch (...) {
  const std::lock_guard lock(mutex_);
  failure_ = std::current_exception();
  changed_.notify_all();
}

void BatchRun::deliver(std::size_t index, Outcome outcome) {
  // A slow caller holds the workers up, so that songs do not pile up in memory.
  constexpr std::size_t kMostWaiting = 64;
  std::unique_lock lock(mutex_);
  ready_.emplace(index, std::move(outcome));
  changed_.notify_all();
  changed_.wait(lock, [&] {
    return cancelled_ || ready_.size() < kMostWaiting || !ready_.contains(wanted_);
  });
}

std::optional<BatchRun::Outcome> BatchRun::next(std::chrono::milliseconds patience) {
  std::unique_lock lock(mutex_);
  changed_.wait_for(lock, patience, [&] { return failure_ || ready_.contains(wanted_); });
  auto entry = ready_.extract(wanted_);
  if (entry.empty()) {
    if (failure_) std::rethrow_exception(failure_);
    return std::nullopt;
  }
  ++wanted_;
  changed_.notify_all();
  return std::move(entry.mapped());
}

void BatchRun::stop() {
  {
    const std::lock_guard lock(mutex_);
    cancelled_ = true;
  }
  changed_.notify_all();
  if (thread_.joinable()) thread_.join();
}

}  // namespace chordcl::python
