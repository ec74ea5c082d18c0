#include "live/live.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <cstdio>
#include <exception>
#include <limits>
#include <memory>
#include <utility>
#include <vector>

#include "chordcl/feed.hpp"
#include "chordcl/live.hpp"
#include "chordcl/recorder.hpp"
#include "chordcl/terminal.hpp"
#include "chordcl/text.hpp"
#include "live/view.hpp"

namespace chordcl::live {
namespace {

/// feed -> listener -> view, and beside them the two files.
class Session {
 public:
  /// Opens the input first, so that a fault there is reported before any kernel is built.
  explicit Session(const Options& options)
      : options_(options),
        feed_(open_feed(options.feed)),
        rate_(feed_->rate()),
        listener_(rate_, options.settings, options.device) {
    status_.input = feed_->name();
  }

  /// What was heard before a fault is saved like any other session.
  void run() {
    const terminal::StopSignals signals;
    if (!options_.record.empty()) recorder_.emplace(options_.record, rate_);
    std::exception_ptr fault;
    try {
      listen();
    } catch (const std::exception&) {
      fault = std::current_exception();
    }
    const std::vector<std::string> warnings = feed_->warnings();
    feed_.reset();
    for (const std::string& warning : warnings) {
      fmt::print(stderr, "chordcl: {}\n", printable(status_.input + ": " + warning));
    }
    if (options_.save && received_ > 0) {
      Song heard = listener_.song();
      heard.warnings = warnings;
      options_.save(std::move(heard));
    }
    if (fault) std::rethrow_exception(fault);
    if (recorder_) recorder_->close();
  }

 private:
  void listen() {
    const bool as_lines = options_.json || !terminal::is_output();
    const std::unique_ptr<View> view = as_lines ? json_lines() : full_screen();
    view->refresh(status_);
    feed_->start();
    const double wanted = options_.duration.value_or(std::numeric_limits<double>::max()) * rate_;
    bool ended = false;
    while (!ended && !terminal::StopSignals::arrived() && !view->is_closed()) {
      Block block = feed_->take();
      const double remaining = wanted - static_cast<double>(received_);
      if (remaining <= static_cast<double>(block.samples.size())) {
        block.samples = block.samples.first(static_cast<std::size_t>(remaining));
        block.is_last = true;
      }
      hear(block, *view);
      ended = block.is_last;
    }
  }

  void hear(const Block& block, View& view) {
    received_ += block.samples.size();
    if (recorder_) recorder_->write(block.samples);
    status_.meter(block.peak, static_cast<double>(block.samples.size()) / rate_);
    status_.overruns = feed_->overruns();

    const auto frames =
        listener_.push(block.samples, [&](const Status& status) { view.changed(status); });
    if (!frames.empty()) view.refresh(status_);
  }

  const Options& options_;
  std::unique_ptr<Feed> feed_;
  double rate_;
  Listener listener_;
  Status& status_ = listener_.status();
  std::optional<Recorder> recorder_;
  std::size_t received_ = 0;
};

}  // namespace

void run(const Options& options) {
  if (!options.record.empty()) Recorder::check_name(options.record);
  Session(options).run();
}

}  // namespace chordcl::live
