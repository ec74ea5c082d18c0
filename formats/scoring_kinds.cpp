#include "formats/scoring_kinds.hpp"

#include "chordcl/files.hpp"
#include "formats/lab_timeline.hpp"
#include "formats/scoring_readers.hpp"

namespace chordcl::formats {
namespace {

using Path = std::filesystem::path;
using Measures = std::vector<Measure>;

auto parse_file(const Path& path, const auto& parse) {
  const std::string text = read_file(path);
  try {
    return parse(text);
  } catch (const std::runtime_error& error) {
    throw FileError(path, error.what());
  }
}

/// Every file weighs the same.
Measure of_one_file(const char* name, double score) { return {name, {score, 1}}; }

Measures score_chords(const Path& reference, const Path& estimate) {
  const std::vector truth =
      parse_file(reference, [](std::string_view text) { return parse_scored_chords(text); });
  if (truth.empty()) throw FileError(reference, "its chords last no time");
  const music::Scores scores =
      music::compare(truth, parse_file(estimate, [&](std::string_view text) {
                       return parse_scored_chords(text, truth.back().end);
                     }));
  Measures measures;
  for (std::size_t index = 0; index < scores.tallies.size(); ++index) {
    measures.push_back({std::string(music::kMetricNames.at(index)), scores.tallies.at(index)});
  }
  return measures;
}

std::vector<double> beat_times(const std::vector<music::Beat>& beats, bool only_downbeats) {
  std::vector<double> times;
  for (const music::Beat& beat : beats) {
    if (!only_downbeats || beat.position == 1) times.push_back(beat.time);
  }
  return times;
}

Measures score_beats(const Path& reference, const Path& estimate) {
  const std::vector truth = parse_file(reference, parse_beats);
  const std::vector guess = parse_file(estimate, parse_beats);
  const music::BeatScores beats =
      music::compare_beats(beat_times(truth, false), beat_times(guess, false));
  const std::vector downbeats = beat_times(truth, true);
  Measure bars{"downbeat_f", {}};
  if (!downbeats.empty())
    bars.tally = {music::compare_beats(downbeats, beat_times(guess, true)).f_measure, 1};
  return {of_one_file("beat_f", beats.f_measure), of_one_file("beat_cmlt", beats.at_correct_level),
          of_one_file("beat_amlt", beats.at_any_level), bars};
}

Measures score_key(const Path& reference, const Path& estimate) {
  const music::ScoredKey truth = parse_file(reference, parse_scored_key);
  const music::ScoredKey guess = parse_file(estimate, parse_scored_key);
  return {of_one_file("key", truth == guess ? 1 : 0),
          of_one_file("key_weighted", music::compare_keys(truth, guess))};
}

Measures score_sections(const Path& reference, const Path& estimate) {
  const std::vector truth = parse_file(reference, parse_sections);
  if (truth.empty()) throw FileError(reference, "it holds no sections");
  const music::SectionScores scores =
      music::compare_sections(truth, parse_file(estimate, parse_sections));
  return {of_one_file("boundary_0.5s", scores.close_boundaries),
          of_one_file("boundary_3s", scores.rough_boundaries),
          of_one_file("pairwise", scores.pairwise)};
}

}  // namespace

const std::array<ScoredKind, 4> kScoredKinds{{{".lab", score_chords},
                                              {".beats", score_beats},
                                              {".key", score_key},
                                              {".sections", score_sections}}};

}  // namespace chordcl::formats
