#pragma once

namespace chordcl::system {

/// Discards standard error while it lives. PortAudio, ALSA and JACK write pages there about devices
/// that nobody asked for, and have no switch in common.
class Hush {
 public:
  Hush();
  ~Hush();
  Hush(const Hush&) = delete;
  Hush& operator=(const Hush&) = delete;

 private:
  int standard_error_;
};

}  // namespace chordcl::system
