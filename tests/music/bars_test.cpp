#include "chordcl/music/bars.hpp"

#include <random>
#include <utility>

#include "chordcl/music/naming.hpp"
#include "tests/music/progressions.hpp"
#include "tests/support/catch.hpp"

namespace chordcl::music {
namespace {

/// "|C.G.|F...|"
std::string drawn(const std::vector<TimedChord>& chords, const Rhythm& rhythm) {
  std::string text = "|";
  for (const Bar& bar : lay_into_bars(chords, rhythm)) {
    for (const BarChord& placed : bar.chords) {
      text += chord_name(chords[placed.index].chord) + std::string(placed.beats - 1, '.');
    }
    text += "|";
  }
  return text;
}

}  // namespace

TEST_CASE("a change that is early or late lands on its beat, and a held chord is repeated") {
  const std::vector<TimedChord> chords{
      {0, 1.7, named("C")}, {1.7, 3.1, named("G")}, {3.1, 3.2, named("Dm")}, {3.2, 6, named("F")}};
  CHECK(drawn(chords, *strict_rhythm(chords, 120, Metre::FourFour)) == "|C...|G.F.|F...|");
}

TEST_CASE("the pulse goes on beyond the beats, and silence at either end has no bars") {
  const Rhythm rhythm{120, Metre::ThreeFour, {{4, 2}, {4.5, 3}, {5, 1}}};
  CHECK(drawn(progression("G C"), {120, Metre::FourFour, {{1, 1}}}) == "|G.|G.C.|C.|");
  const auto bars = lay_into_bars(progression("N C N N"), rhythm);
  REQUIRE(bars.size() == 2);
  CHECK(bars.front().start() == 2);
  CHECK(lay_into_bars(progression("N"), rhythm).empty());
  CHECK(free_bars(progression("N C N G N")).size() == 3);
}

TEST_CASE("bars follow each other and are filled, with the chord that sounds near each beat") {
  std::mt19937 random(6);
  std::uniform_real_distribution<double> unit;
  for (int round = 0; round < 100; ++round) {
    std::vector<TimedChord> chords;
    for (int count = 0; count < 20; ++count) {
      const double start = chords.empty() ? 0 : chords.back().end;
      chords.push_back({start, start + 0.05 + 3 * unit(random), {count % kPitchClasses}});
    }
    Rhythm rhythm{120, static_cast<Metre>(round % 3), {{3 * unit(random), 1}}};
    for (int beat = 1; beat < 30; ++beat) {
      rhythm.beats.push_back({rhythm.beats.back().time + 0.45 + 0.1 * unit(random),
                              beat % beats_per_bar(rhythm.metre) + 1});
    }
    const auto bars = lay_into_bars(chords, rhythm);
    CHECK(bars.front().start() <= 0.25);
    CHECK(bars.back().end() == Approx(chords.back().end).margin(0.25));
    double time = bars.front().start();
    for (const Bar& bar : bars) {
      REQUIRE(std::exchange(time, bar.end()) == bar.start());
      int beat = 0;
      for (const BarChord& placed : bar.chords) {
        REQUIRE(placed.first_beat == beat);
        REQUIRE(chords[placed.index].start < bar.times[beat + 1]);
        REQUIRE(chords[placed.index].end > bar.times[beat]);
        beat += placed.beats;
      }
      REQUIRE(beat == bar.beats());
    }
  }
}

}  // namespace chordcl::music
