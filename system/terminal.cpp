#include "chordcl/terminal.hpp"

#include <poll.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <system_error>
#include <thread>

namespace chordcl::terminal {
namespace {

constexpr std::array kStopSignals{SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};

std::array<struct sigaction, kStopSignals.size()> usual_actions{};
std::atomic<bool> stop_signal_arrived = false;

}  // namespace

bool is_output() { return isatty(STDOUT_FILENO) != 0; }

Size size() {
  winsize window{};
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) != 0 || window.ws_col == 0) return {80, 24};
  return {window.ws_col, window.ws_row};
}

std::optional<int> columns(Stream stream) {
  winsize window{};
  const int descriptor = stream == Stream::Output ? STDOUT_FILENO : STDERR_FILENO;
  if (ioctl(descriptor, TIOCGWINSZ, &window) != 0) return std::nullopt;
  return window.ws_col > 0 ? window.ws_col : 80;
}

// A job in the background would be stopped for reading.
bool can_ask() { return isatty(STDERR_FILENO) != 0 && tcgetpgrp(STDIN_FILENO) == getpgrp(); }

void ignore_write_signals() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

void on_interrupt(std::function<void()> last_words) {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction action {};
    sigaction(number, nullptr, &action);
    // What nohup ignores stays ignored.
    if (action.sa_handler != SIG_IGN) sigaddset(&signals, number);
  }
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  std::thread([signals, call = std::move(last_words)] {
    int number = 0;
    sigwait(&signals, &number);
    call();
    // Dying of the signal, not exiting, also stops a shell's loop.
    std::signal(number, SIG_DFL);
    pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
    std::raise(number);
  }).detach();
}

bool write(std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = ::write(STDOUT_FILENO, text.data(), text.size());
    if (written < 0) {
      // A terminal that has hung up gives EIO.
      if (errno == EPIPE || errno == EINTR || errno == EIO) return false;
      throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
    }
    text.remove_prefix(written);
  }
  return true;
}

bool reader_has_gone() {
  pollfd output{STDOUT_FILENO, 0, 0};
  return poll(&output, 1, 0) > 0;
}

struct Keyboard::Settings : termios {};

Keyboard::Keyboard() {
  Settings keys{};
  if (tcgetattr(STDIN_FILENO, &keys) != 0) return;
  usual_ = std::make_unique<Settings>(keys);
  // Ctrl-Z would leave the shell with these settings, and Ctrl-S would hold up the program.
  keys.c_lflag &= ~(ICANON | ECHO);
  keys.c_iflag &= ~IXON;
  keys.c_cc[VSUSP] = _POSIX_VDISABLE;
  keys.c_cc[VMIN] = 0;
  keys.c_cc[VTIME] = 0;
  tcsetattr(STDIN_FILENO, TCSANOW, &keys);
}

Keyboard::~Keyboard() {
  if (usual_) tcsetattr(STDIN_FILENO, TCSAFLUSH, usual_.get());
}

std::string Keyboard::pressed() const {
  std::array<char, 64> keys{};
  const ssize_t count = usual_ ? read(STDIN_FILENO, keys.data(), keys.size()) : 0;
  return {keys.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0))};
}

StopSignals::StopSignals() {
  stop_signal_arrived = false;
  // Without SA_RESTART, so that a write to a stalled pipe or terminal ends too.
  struct sigaction action {};
  action.sa_handler = [](int) { stop_signal_arrived = true; };
  for (std::size_t i = 0; i < kStopSignals.size(); ++i) {
    sigaction(kStopSignals[i], &action, &usual_actions[i]);
  }
}

StopSignals::~StopSignals() {
  for (std::size_t i = 0; i < kStopSignals.size(); ++i) {
    sigaction(kStopSignals[i], &usual_actions[i], nullptr);
  }
}

bool StopSignals::arrived() { return stop_signal_arrived; }

}  // namespace chordcl::terminal
