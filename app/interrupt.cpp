#include "interrupt.hpp"

#include <csignal>
#include <thread>

#include "chordcl/files.hpp"
#include "console.hpp"

namespace chordcl::app {

void exit_cleanly_on_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction action {};
    sigaction(number, nullptr, &action);
    // What nohup ignores stays ignored.
    if (action.sa_handler != SIG_IGN) sigaddset(&signals, number);
  }
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  std::thread([signals] {
    int number = 0;
    sigwait(&signals, &number);
    stop_writing_files();
    print_message("interrupted");
    // Dying of the signal, not exiting, also stops a shell's loop.
    std::signal(number, SIG_DFL);
    pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
    std::raise(number);
  }).detach();
}

}  // namespace chordcl::app
