#include "progress.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "chordcl/recordings.hpp"
#include "chordcl/text.hpp"
#include "console.hpp"

namespace chordcl::app {
namespace {

using namespace std::chrono_literals;

constexpr auto kFirstDraw = 500ms;
constexpr auto kRedraw = 100ms;
constexpr int kBarWidth = 24;
/// Shorter files are done too soon for their own progress to matter.
constexpr double kLongFileSeconds = 600;

}  // namespace

Progress::Progress(std::span<const std::filesystem::path> files)
    : paths_(files), next_draw_(started_ + kFirstDraw) {
  if (!is_watched()) return;
  for (const std::filesystem::path& path : files) {
    std::error_code unknown;
    const auto bytes = static_cast<double>(std::filesystem::file_size(path, unknown));
    bytes_ += files_.emplace_back(File{unknown ? 0 : bytes}).bytes;
  }
}

Progress::~Progress() { show_status(""); }

void Progress::advance(std::size_t index, double seconds) {
  if (files_.empty()) return;
  const std::scoped_lock lock(mutex_);
  File& file = files_[index];
  const bool was_short = file.seconds_done < kLongFileSeconds;
  file.seconds_done += seconds;
  seconds_done_ += seconds;
  if (was_short && file.seconds_done >= kLongFileSeconds && file.bytes > 0) {
    file.seconds = estimate_duration(paths_[index]).value_or(0);
  }
  set_done(file,
           file.seconds > 0 ? file.bytes * std::min(file.seconds_done / file.seconds, 1.) : 0);
}

void Progress::finish(std::size_t index) {
  if (files_.empty()) return;
  const std::scoped_lock lock(mutex_);
  ++files_done_;
  set_done(files_[index], files_[index].bytes);
}

void Progress::set_done(File& file, double bytes) {
  bytes_done_ += bytes - std::exchange(file.bytes_done, bytes);
  const Clock::time_point now = Clock::now();
  if (now < next_draw_) return;
  next_draw_ = now + kRedraw;
  if (bytes_done_ <= 0) {
    show_status(clock_time(seconds_done_) + " of sound analysed");
    return;
  }
  const double share = std::min(bytes_done_ / bytes_, 1.);
  const double remaining = std::chrono::duration<double>(now - started_).count() * (1 / share - 1);
  show_status(fmt::format("[{:<{}}] {:3.0f}%  {}/{} files  {} left",
                          std::string(static_cast<std::size_t>(share * kBarWidth), '#'), kBarWidth,
                          100 * share, files_done_, files_.size(), clock_time(remaining)));
}

}  // namespace chordcl::app
