#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "chordcl/music/compare.hpp"

namespace chordcl {

struct Measure {
  /// "majmin", "beat_f"
  std::string name;
  music::Tally tally;
};

struct ScoredFile {
  std::filesystem::path reference;
  std::vector<Measure> measures;
};

struct ScoreReport {
  /// Those of the kinds of file that were scored.
  std::vector<Measure> total;
  std::vector<ScoredFile> files;
  /// "name: cause" for each pair that could not be read, and is not in the total.
  std::vector<std::string> failures;
};

/// Scores one file against another, or every file of a folder against its namesake in another. The
/// extensions .beats, .key and .sections say what a file holds; any other holds chords.
ScoreReport score_files(const std::filesystem::path& reference,
                        const std::filesystem::path& estimate);

std::string scores_table(const ScoreReport& report);
std::string scores_json(const ScoreReport& report);

}  // namespace chordcl
