#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "chordcl/devices.hpp"
#include "chordcl/feed.hpp"
#include "chordcl/live.hpp"
#include "chordcl/song.hpp"

namespace chordcl::live {

struct Options {
  FeedOptions feed;
  /// Seconds of audio after which to stop.
  std::optional<double> duration;

  Settings settings;
  DeviceOptions device;

  /// One JSON line a change even on a terminal, in place of the display.
  bool json = false;
  /// Where to save the audio; the extension chooses the container.
  std::filesystem::path record;
  /// If set, receives the chords heard, before `display` changes them. It is called once, however
  /// listening ends, provided that it began.
  std::function<void(Song)> save;
};

/// Listens and shows chords until the audio or `duration` ends, `q` is pressed, or SIGINT, SIGTERM
/// or SIGHUP arrives: it handles those signals while it runs, and then returns normally. Throws
/// `std::runtime_error` with one line for the user, after restoring the terminal.
void run(const Options& options);

}  // namespace chordcl::live
