#pragma once

#include <atomic>
#include <cstddef>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "chordcl/devices.hpp"
#include "chordcl/errors.hpp"
#include "chordcl/song.hpp"

namespace chordcl {

/// A short hash of all the weights.
std::string model_version();

/// Many files, and what to do with each. The callbacks run on the worker threads, several at once
/// and in no fixed order. If one throws, the batch stops and `Engine::analyse` throws the same.
struct Batch {
  std::span<const std::filesystem::path> files;
  AnalysisOptions options = {};
  /// Threads that decode and match; 0 is one for each core.
  unsigned jobs = 0;
  /// Exactly one of these two is called for each file, with its index in `files`.
  std::function<void(std::size_t, Song)> on_result = {};
  std::function<void(std::size_t, const std::string& cause)> on_error = {};
  /// Optional: how many more seconds of that file have been analysed.
  std::function<void(std::size_t, double seconds)> on_progress = {};
  /// Optional, and may be set by a signal handler: unfinished files then get neither call.
  const std::atomic<bool>* cancel = nullptr;
};

/// What one stage cost on one device.
struct StageProfile {
  std::string device;
  std::string stage;
  std::size_t launches = 0;
  double seconds = 0;
  /// The stage's floor: the arithmetic that it needs, and the bytes that it reads and writes.
  double operations = 0;
  double bytes = 0;
};

/// Analyses recordings. Devices start while the first files are decoded, and a process starts each
/// only once, for all its engines and streams. The calling thread is one of the workers.
/// Several threads may call it at once.
class Engine {
 public:
  explicit Engine(DeviceOptions options = {});
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  ~Engine();

  /// Throws only for faults that are no single file's, such as a missing device.
  void analyse(const Batch& batch);
  /// One file, or standard input for "-". Throws `FileError` for a fault of the file.
  Song analyse(const std::filesystem::path& file, const AnalysisOptions& options = {});

  /// The stages of all calls so far, in the order that they run. Needs `DeviceOptions::profile`.
  [[nodiscard]] std::vector<StageProfile> profile() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace chordcl
