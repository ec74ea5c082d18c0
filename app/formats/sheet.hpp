#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "engine/analysis.hpp"
#include "music/bars.hpp"
#include "music/display.hpp"
#include "music/key.hpp"
#include "music/rhythm.hpp"

namespace chordcl::formats {

/// One analysed recording.
struct Song {
  /// Any bytes; each format makes them safe.
  std::string title;
  /// A file that can be read again. Only formats that need `audio` open it.
  std::filesystem::path audio;
  std::string model_version;
  engine::AnalysisOptions analysis_options;
  engine::Analysis analysis;

  /// False for chords that came without their recording.
  [[nodiscard]] bool was_heard() const { return !analysis.device.empty(); }
};

struct SheetOptions {
  music::Display display;
  /// Replaces `display.capo` with the position that has the easiest shapes.
  bool auto_capo = false;
  /// The key of the recording, before any transposition; estimated when absent.
  std::optional<music::Key> key;
  music::RhythmHints rhythm;
  /// Whether the chart may use a terminal's bold and dim.
  bool styled = false;
  /// The terminal's width. A chart that would be wider has fewer bars to a line.
  std::optional<int> columns;
};

/// What every format is written from, worked out once.
struct Sheet {
  Song song;
  /// With the capo that was chosen.
  SheetOptions options;
  /// Chords and keys as they sound: transposed and simplified, whatever the capo.
  std::vector<music::TimedChord> chords;
  std::vector<music::TimedKey> keys;
  std::optional<music::Key> key;
  /// Absent without a steady pulse, and when there are neither onsets nor a given tempo.
  std::optional<music::Rhythm> rhythm;
  /// Free bars, one for each chord, when there is no rhythm.
  std::vector<music::Bar> bars;

  /// The Harte label of `chord` as it sounds, spelled for the key at `time`.
  [[nodiscard]] std::string label(const music::Chord& chord, double time) const;
  /// The name that the player reads.
  [[nodiscard]] std::string name(const music::Chord& chord, double time) const;
};

Sheet make_sheet(Song song, const SheetOptions& options);

/// "6/8"
std::string metre_name(music::Metre metre);

}  // namespace chordcl::formats
