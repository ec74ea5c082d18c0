#pragma once

#include <array>
#include <csignal>

namespace chordcl::live {

/// While it lives, the signals that would end the program only ask it to stop, so that the terminal
/// is restored and files are completed. Only one may exist.
class StopSignals {
 public:
  StopSignals();
  ~StopSignals();
  StopSignals(const StopSignals&) = delete;
  StopSignals& operator=(const StopSignals&) = delete;

  [[nodiscard]] static bool arrived();

 private:
  static constexpr std::array kSignals{SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};
  std::array<struct sigaction, kSignals.size()> previous_{};
};

}  // namespace chordcl::live
