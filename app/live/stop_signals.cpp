#include "live/stop_signals.hpp"

#include <atomic>
#include <cstddef>

namespace chordcl::live {
namespace {

std::atomic<bool> stop_signal_arrived = false;

}  // namespace

StopSignals::StopSignals() {
  stop_signal_arrived = false;
  // Without SA_RESTART, so that a write to a stalled pipe or terminal ends too.
  struct sigaction action {};
  action.sa_handler = [](int) { stop_signal_arrived = true; };
  for (std::size_t i = 0; i < kSignals.size(); ++i) sigaction(kSignals[i], &action, &previous_[i]);
}

StopSignals::~StopSignals() {
  for (std::size_t i = 0; i < kSignals.size(); ++i) sigaction(kSignals[i], &previous_[i], nullptr);
}

bool StopSignals::arrived() { return stop_signal_arrived; }

}  // namespace chordcl::live
