#pragma once

#include <filesystem>
#include <vector>

#include "chordcl/music/compare.hpp"
#include "chordcl/song.hpp"

namespace chordcl {

/// Chords as a person saved them: in order, without gaps, and not empty.
struct Corrections {
  std::vector<music::TimedLabel> labels;
};

/// Numerals are read in `key`. Throws `FileError` with the line and the cause.
Corrections read_corrections(const std::filesystem::path& path, std::optional<music::Key> key = {});

/// `song` with those chords in place of its own. Keys, beats and sections are found afresh.
Song with_corrections(Song song, const Corrections& corrections);

/// A song of those chords alone, without a recording. It has bars only if `options` give a tempo.
Song song_of(const Corrections& corrections, const AnalysisOptions& options = {});

}  // namespace chordcl
