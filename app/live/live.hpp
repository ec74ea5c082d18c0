#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "engine/analysis.hpp"
#include "engine/devices.hpp"
#include "music/chord.hpp"
#include "music/display.hpp"

namespace chordcl::live {

struct Options {
  /// An index or part of a name from `audio::list_inputs`; empty for the system's default.
  std::string input;
  /// Counted from 1. Without it, the first two channels are mixed.
  std::optional<int> channel;
  /// Played in place of an input: in real time, or with `unpaced` as fast as possible.
  std::filesystem::path file;
  bool unpaced = false;
  /// Seconds of audio after which to stop.
  std::optional<double> duration;

  music::Vocabulary vocabulary = music::Vocabulary::Full;
  std::optional<double> tuning_hz;
  engine::DeviceOptions device;

  music::Display display;
  /// One JSON line a change even on a terminal, in place of the display.
  bool json = false;
  /// Where to save the audio; the extension chooses the container.
  std::filesystem::path record;
  /// If set, receives the chords heard, before `display` changes them. It is called once, however
  /// listening ends, provided that it began.
  std::function<void(engine::Analysis)> save;
};

/// Listens and shows chords until the audio or `duration` ends, `q` is pressed, or SIGINT, SIGTERM
/// or SIGHUP arrives: it handles those signals while it runs, and then returns normally. Throws
/// `std::runtime_error` with one line for the user, after restoring the terminal.
void run(const Options& options);

}  // namespace chordcl::live
