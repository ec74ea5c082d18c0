#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "chordcl/music/symbol.hpp"
#include "chordcl/song.hpp"

namespace chordcl {

/// One row of a file of chords.
struct WrittenChord {
  double start = 0;
  double end = 0;
  music::Symbol label;
  std::optional<double> confidence = {};
  /// The row's name, if that is another chord than its label: one of the two was edited.
  std::optional<music::Symbol> name = {};
  /// From 1; in JAMS, the number of the observation.
  std::size_t line = 0;
};

/// Chords as a person saved them.
struct Corrections {
  /// In order, without gaps, and not empty.
  std::vector<WrittenChord> labels;
  /// The file gives no end for its last chord, so that end is a guess.
  bool open_ended = false;
  /// What was odd about the file.
  std::vector<std::string> warnings = {};
};

/// Reads JAMS, or a table of times and chords such as a .lab file, CSV or Audacity's labels.
/// Numerals are read in `key`. Throws `FormatError` with the line and the cause.
Corrections parse_corrections(std::string_view text, std::optional<music::Key> key = {});

/// The same for a file. Throws `FileError`.
Corrections read_corrections(const std::filesystem::path& path, std::optional<music::Key> key = {});

/// `song` with those chords in place of its own. One that was left alone keeps its confidence.
/// Keys, beats and sections are found afresh, and the song's warnings gain what does not fit.
Song with_corrections(Song song, const Corrections& corrections);

/// A song of those chords alone, without a recording. It has bars only if `options` give a tempo.
Song song_of(const Corrections& corrections, const AnalysisOptions& options = {});

}  // namespace chordcl
