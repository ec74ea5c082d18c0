#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <map>
#include <mutex>
#include <optional>
#include <thread>
#include <variant>

#include "chordcl/engine.hpp"

namespace chordcl::python {

/// A batch that runs beside its caller, who takes the results in the files' order. No thread of it
/// ever calls Python.
class BatchRun {
 public:
  /// A song, or why there is none.
  using Outcome = std::variant<Song, std::string>;

  BatchRun(std::vector<std::filesystem::path> files, const AnalysisOptions& options,
           const DeviceOptions& device, unsigned jobs);
  BatchRun(const BatchRun&) = delete;
  BatchRun& operator=(const BatchRun&) = delete;
  ~BatchRun() { stop(); }

  /// The next file's, if it comes in time. Throws what ended the batch.
  std::optional<Outcome> next(std::chrono::milliseconds patience);
  /// Gives up the other files, and waits for the threads.
  void stop();

 private:
  void run(const AnalysisOptions& options, const DeviceOptions& device, unsigned jobs);
  void deliver(std::size_t index, Outcome outcome);

  std::vector<std::filesystem::path> files_;
  std::atomic<bool> cancelled_ = false;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::map<std::size_t, Outcome> ready_;
  std::size_t wanted_ = 0;
  std::exception_ptr failure_;
  std::thread thread_;
};

}  // namespace chordcl::python
