#pragma once

namespace chordcl::app {

/// From now on Ctrl-C, SIGTERM and SIGHUP end the process at once, whatever it waits for, with a
/// message and no half-written file. Call it before any thread starts.
void exit_cleanly_on_signals();

}  // namespace chordcl::app
