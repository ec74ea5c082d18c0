#pragma once

#include <chrono>
#include <filesystem>
#include <mutex>
#include <span>
#include <string>
#include <vector>

namespace chordcl::app {

/// A bar with the time remaining, on a terminal, for work that lasts long enough to need one.
/// Files weigh by their size. May be called from several threads.
class Progress {
 public:
  /// `files` must outlive this.
  explicit Progress(std::span<const std::filesystem::path> files);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  /// `seconds` more of a file have been analysed.
  void advance(std::size_t index, double seconds);
  void finish(std::size_t index);

 private:
  using Clock = std::chrono::steady_clock;

  struct File {
    double bytes = 0;
    double bytes_done = 0;
    double seconds_done = 0;
    /// Looked up only for long files; 0 when unknown.
    double seconds = 0;
  };

  void set_done(File& file, double bytes);

  std::span<const std::filesystem::path> paths_;
  std::mutex mutex_;
  /// Empty without a terminal.
  std::vector<File> files_;
  std::size_t files_done_ = 0;
  double bytes_ = 0;
  double bytes_done_ = 0;
  double seconds_done_ = 0;
  Clock::time_point started_ = Clock::now();
  Clock::time_point next_draw_;
};

}  // namespace chordcl::app
