#include "chordcl/music/compare.hpp"

#include <algorithm>

#include "tests/support/catch.hpp"

namespace chordcl::music {
namespace {

/// One second each.
std::vector<TimedLabel> seconds_of(std::initializer_list<std::string_view> texts) {
  std::vector<TimedLabel> labels;
  for (const std::string_view text : texts) {
    const auto start = static_cast<double>(labels.size());
    labels.push_back({start, start + 1, parse_symbol(text)});
  }
  return labels;
}

std::optional<double> score(const Scores& scores, std::string_view metric) {
  return scores.tallies.at(std::ranges::find(kMetricNames, metric) - kMetricNames.begin())
      .percent();
}

}  // namespace

TEST_CASE("each metric judges only the chords that it knows") {
  const Scores scores = compare(seconds_of({"C:7", "A:min/b3", "D:sus4", "X", "N"}),
                                seconds_of({"C:maj", "A:min", "D:maj", "C:maj", "N"}));
  CHECK(score(scores, "root") == 100);
  CHECK(score(scores, "majmin") == 100);
  CHECK(score(scores, "majmin_inv") == 200. / 3);
  CHECK(score(scores, "sevenths") == 200. / 3);
  CHECK(score(scores, "triads") == 75);
  CHECK(score(scores, "tetrads_inv") == 25);
  CHECK(!score(compare(seconds_of({"C:dim"}), seconds_of({"C:dim"})), "majmin"));
}

TEST_CASE("an estimate is cut or padded to the reference") {
  CHECK(score(compare(seconds_of({"C", "C"}), seconds_of({"C"})), "root") == 50);
  CHECK(score(compare(seconds_of({"C"}), seconds_of({"C", "G"})), "root") == 100);
}

TEST_CASE("segmentation punishes both too many cuts and too few, but not repeats") {
  const std::vector halves = seconds_of({"C", "C", "G", "G"});
  CHECK(score(compare(halves, seconds_of({"D", "D", "E", "E"})), "segmentation") == 100);
  CHECK(score(compare(halves, seconds_of({"C", "D", "G", "G"})), "segmentation") == 75);
  CHECK(score(compare(halves, seconds_of({"C", "C", "C", "C"})), "segmentation") == 50);
}

}  // namespace chordcl::music
