#include "dsp/matcher.hpp"

#include <algorithm>
#include <random>

#include "dsp/model.hpp"
#include "tests/support/catch.hpp"

namespace chordcl::test {
namespace {

using music::Chord;
using music::Quality;
using music::Vocabulary;
using Fits = std::vector<float>;

/// The textbook algorithm, with a table of all frames.
std::vector<int> whole_viterbi(const std::vector<Fits>& frames, const Fits& penalties) {
  std::vector<double> scores(frames.front().size());
  std::vector<std::vector<int>> origins;
  const auto best = [&] {
    return static_cast<int>(std::ranges::max_element(scores) - scores.begin());
  };
  for (std::size_t frame = 0; frame < frames.size(); ++frame) {
    const int leader = best();
    const double changed = scores[leader] - penalties[frame];
    std::vector<int>& origin = origins.emplace_back();
    for (int state = 0; state < std::ssize(scores); ++state) {
      origin.push_back(scores[state] < changed ? leader : state);
      scores[state] = std::max(scores[state], changed) + frames[frame][state];
    }
  }
  std::vector<int> path(frames.size(), best());
  for (std::size_t frame = frames.size() - 1; frame > 0; --frame)
    path[frame - 1] = origins[frame][path[frame]];
  return path;
}

dsp::FrameScores hearing(const Chord& chord) {
  dsp::FrameScores scores{};
  if (chord.is_none()) {
    scores.no_chord = 9;
  } else {
    scores.roots[chord.root].qualities[static_cast<int>(chord.quality)] = 9;
    scores.roots[(chord.root + chord.bass) % 12].bass = 9;
  }
  return scores;
}

constexpr int kFramesEach = 40;
constexpr double kSecondsEach = 1. * kFramesEach * dsp::kHop / dsp::kSampleRate;

std::vector<Chord> matched(const std::vector<Chord>& played, Vocabulary vocabulary) {
  dsp::Matcher matcher(vocabulary, 0);
  for (const Chord& chord : played) {
    for (int frame = 0; frame < kFramesEach; ++frame) matcher.push(hearing(chord));
  }
  matcher.finish(played.size() * kSecondsEach);
  std::vector<Chord> chords;
  for (const music::TimedChord& timed : matcher.take()) chords.push_back(timed.chord);
  return chords;
}

}  // namespace

TEST_CASE("deciding frames early gives the path of the whole table") {
  std::mt19937 random(GENERATE(range(0U, 12U)));
  std::uniform_real_distribution<float> unit;
  const std::size_t states = 2 + random() % 40;
  std::vector<Fits> frames(1 + random() % 900, Fits(states));
  Fits penalties;
  dsp::Viterbi viterbi(states);
  std::vector<int> path;
  for (Fits& fits : frames) {
    for (float& fit : fits) fit = -3 * unit(random);
    penalties.push_back(1 + 5 * unit(random));
    std::ranges::copy(viterbi.step(fits, penalties.back()), std::back_inserter(path));
  }
  CHECK(frames.size() - path.size() < 100);
  std::ranges::copy(viterbi.finish(), std::back_inserter(path));
  CHECK(path == whole_viterbi(frames, penalties));
}

TEST_CASE("paths that never merge are decided after a bounded lag") {
  dsp::Viterbi viterbi(2);
  std::size_t decided = 0;
  for (int frame = 0; frame < 2000; ++frame) decided += viterbi.step(Fits{0, 0}, 5).size();
  CHECK(decided >= 2000 - dsp::Viterbi::kLongestLag);
}

TEST_CASE("the matcher names chords, inversions and silence within its vocabulary") {
  const std::vector<Chord> played{{2, Quality::Maj, 4},    {2, Quality::Maj},  {},
                                  {11, Quality::HalfDim7}, {7, Quality::Dom7}, {0, Quality::Maj6}};
  CHECK(matched(played, Vocabulary::Full) == played);
  CHECK(matched(played, Vocabulary::Sevenths) ==
        std::vector<Chord>{{2}, {}, {11, Quality::Min7}, {7, Quality::Dom7}, {0}});
  CHECK(matched({{9, Quality::Min7}, {7, Quality::Dom7}}, Vocabulary::MajMin) ==
        std::vector<Chord>{{9, Quality::Min}, {7}});
}

TEST_CASE("of two equal readings the matcher takes the one that the piece has used") {
  const Chord used = GENERATE(Chord{9, Quality::Maj}, Chord{9, Quality::Min});
  dsp::FrameScores power_chord = hearing({9, Quality::Maj});
  power_chord.roots[9].qualities[static_cast<int>(Quality::Min)] = 9;
  dsp::Matcher matcher(Vocabulary::Full, 0);
  for (const dsp::FrameScores& scores : {hearing(used), hearing({2}), power_chord}) {
    for (int frame = 0; frame < kFramesEach; ++frame) matcher.push(scores);
  }
  matcher.finish(3 * kSecondsEach);
  CHECK(matcher.take().back().chord == used);
}

TEST_CASE("a change is placed between frames, where the network hears it") {
  const int side = GENERATE(-1, 1);
  dsp::Matcher matcher(Vocabulary::Full, 0);
  for (int frame = 0; frame < 2 * kFramesEach; ++frame) {
    dsp::FrameScores scores = hearing({frame < kFramesEach ? 0 : 7});
    scores.change = frame == kFramesEach ? 9 : frame == kFramesEach + side ? 0 : -9;
    matcher.push(scores);
  }
  matcher.finish(2 * kSecondsEach);
  // Change probabilities of 1 and 1/2, squared, weigh 4 to 1.
  const double frames = kFramesEach - 0.5 + side / 5.;
  CHECK(matcher.take().front().end == Approx(frames * kSecondsEach / kFramesEach).margin(1e-4));
}

TEST_CASE("a long silence leaves the expectation as it was") {
  dsp::Expectation expectation;
  const dsp::ChordValues before = expectation.scores();
  dsp::ChordValues silence{};
  silence[dsp::kNoChordIndex] = 1;
  for (int frame = 0; frame < 2000; ++frame) expectation.hear(silence);
  CHECK(expectation.scores()[dsp::kNoChordIndex] ==
        Approx(before[dsp::kNoChordIndex]).margin(1e-4));
}

TEST_CASE("doubt is about the triad, and not about its seventh") {
  const auto heard_with = [](Quality rival, Quality other_rival) {
    dsp::FrameScores scores = hearing({7});
    for (const Quality quality : {rival, other_rival}) {
      scores.roots[7].qualities[static_cast<int>(quality)] = 8.8F;
    }
    dsp::Matcher matcher(Vocabulary::Full, 0);
    for (int frame = 0; frame < kFramesEach; ++frame) matcher.push(scores);
    matcher.finish(kSecondsEach);
    return matcher.take().front();
  };
  const music::TimedChord coloured = heard_with(Quality::Dom7, Quality::Maj6);
  CHECK(coloured.confidence < 0.4);
  CHECK_FALSE(coloured.doubtful());
  CHECK(heard_with(Quality::Min, Quality::Sus4).doubtful());
}

TEST_CASE("a doubtful chord has less confidence, and its rival is the first alternative") {
  dsp::FrameScores doubtful = hearing({7});
  doubtful.roots[7].qualities[static_cast<int>(Quality::Sus4)] = 8.5F;
  dsp::Matcher matcher(Vocabulary::Full, 10);
  for (int frame = 0; frame < 2 * kFramesEach; ++frame)
    matcher.push(frame < kFramesEach ? hearing({0}) : doubtful);
  matcher.finish(20);
  const std::vector chords = matcher.take();
  REQUIRE(chords.size() == 2);
  CHECK(chords[0].start == 10);
  CHECK(chords[0].end == Approx(10 + kSecondsEach * (1 - 0.5 / kFramesEach)));
  CHECK(chords[1].start == chords[0].end);
  CHECK(chords[1].end == 20);
  CHECK(chords[1].confidence < chords[0].confidence);
  REQUIRE(chords[1].alternatives.size() == 3);
  CHECK(chords[1].alternatives[0].chord == Chord{7, Quality::Sus4});
  CHECK(chords[1].confidence + chords[1].alternatives[0].confidence <= 1);
}

}  // namespace chordcl::test
