#include "song/follower.hpp"

#include <random>

#include "song/transcript.hpp"
#include "tests/live/frames.hpp"
#include "tests/support/catch.hpp"

namespace chordcl::live {
namespace {

using music::Chord;
using music::Quality;

Reading hold(Follower& follower, const Frame& frame, int frames) {
  for (int count = 1; count < frames; ++count) follower.hear(frame);
  return follower.hear(frame);
}

TEST_CASE("A clear change of chord is shown at once, and one that is not announced soon") {
  Follower follower;
  CHECK(hold(follower, frame_of({{kC, 1}}), 20).chord == kC);
  Frame frame = frame_of({{kG, 0.96}, {kC, 0.04}});
  const bool announced = GENERATE(true, false);
  frame.change = announced ? 0.4F : 0;
  const Reading reading = hold(follower, frame, announced ? 1 : 8);
  CHECK(reading.chord == kG);
  CHECK(reading.confidence == Approx(0.96).margin(0.01));
  CHECK(reading.runner_up.value().chord == kC);
}

TEST_CASE("Thirds and changes that the music has used become likelier, but not slips") {
  Habits habits;
  const auto play = [&](std::size_t from, std::size_t to, int frames) {
    habits.move(from, to);
    for (int frame = 0; frame < frames; ++frame) habits.hear(frame_of({{kC, 1}}).notes);
  };
  play(0, 1, 40);
  play(1, 2, 3);
  play(2, 0, 40);
  CHECK(habits.novelty(0, 1) < 0.5F);
  CHECK(habits.novelty(1, 0) == 1);
  CHECK(habits.novelty(1, 2) == 1);
  CHECK(habits.odds(9, Quality::Min) > 2 * habits.odds(9, Quality::Maj));
}

TEST_CASE("Rare triads are shown when they are clear") {
  const Chord rare{2, GENERATE(Quality::Dim, Quality::Aug, Quality::Sus4)};
  Follower follower;
  hold(follower, frame_of({{kC, 1}}), 20);
  CHECK(hold(follower, frame_of({{rare, 0.93}, {{2}, 0.07}}), 10).chord == rare);
}

TEST_CASE("Two chords that are about equally likely do not flicker") {
  std::mt19937 random(3);
  std::uniform_real_distribution share(0.38, 0.62);
  const Chord rival =
      GENERATE(as<Chord>(), kAm, Chord{0, Quality::Maj7}, Chord{0, Quality::Maj, 4}, Chord{});
  Follower follower;
  hold(follower, frame_of({{kC, 1}}), 20);
  int wrong = 0;
  for (int frame = 0; frame < 500; ++frame) {
    const double held = share(random);
    wrong += follower.hear(frame_of({{kC, held}, {rival, 1 - held}})).chord == kC ? 0 : 1;
  }
  CHECK(wrong == 0);
}

TEST_CASE("A seventh or an inversion is shown when it lasts, and not when it passes") {
  const Chord detailed = GENERATE(Chord{0, Quality::Dom7}, Chord{0, Quality::Maj, 4});
  Follower follower;
  hold(follower, frame_of({{kC, 1}}), 20);
  const Frame frame = frame_of({{detailed, 0.97}, {kC, 0.03}});
  CHECK(hold(follower, frame, 3).chord == kC);
  CHECK(hold(follower, frame, 40).chord == detailed);
}

TEST_CASE("Silence ends a chord, but the gap between two strums does not") {
  Follower follower;
  hold(follower, frame_of({{kC, 1}}), 20);
  const Frame silence = frame_of({{Chord{}, 1}});
  CHECK(hold(follower, silence, 3).chord == kC);
  const Reading reading = hold(follower, silence, 12);
  CHECK(reading.chord.is_none());
  CHECK_FALSE(reading.note);
}

TEST_CASE("One note is named, and two are not") {
  Frame frame = frame_of({{Chord{}, 1}});
  frame.notes[4] = 0.95F;
  Follower follower;
  CHECK(hold(follower, frame, 8).note == 4);
  frame.notes[11] = 0.9F;
  CHECK_FALSE(hold(follower, frame, 15).note);
}

TEST_CASE("A transcript covers the session, with each chord moved back to where it began") {
  Transcript transcript;
  Frame frame;
  frame.tuning_cents = -20;
  for (int step = 1; step <= 40; ++step) {
    frame.time = step * 0.05;
    transcript.add(frame, {step < 20 ? kC : kG, {}, 0.8, {}});
  }
  const Song heard = transcript.song(2.03);
  REQUIRE(heard.chords.size() == 2);
  CHECK(heard.chords[0].start == 0);
  CHECK(heard.chords[0].end == heard.chords[1].start);
  CHECK(heard.chords[1].start == Approx(1 - kUsualDelay));
  CHECK(heard.chords[1].end == 2.03);
  CHECK(heard.chords[1].confidence == Approx(0.8));
  CHECK(heard.tuning_hz == Approx(434.95).margin(0.01));
}

TEST_CASE("A seventh that is heard soon corrects the saved chord, and a later one follows it") {
  const Chord seventh{0, Quality::Dom7};
  const int heard_at = GENERATE(10, 50);
  Transcript transcript;
  Frame frame;
  for (int step = 1; step <= 60; ++step) {
    frame.time = step * 0.05;
    transcript.add(frame, {step < heard_at ? kC : seventh, {}, 0.8, {}});
  }
  const auto chords = transcript.song(3).chords;
  CHECK(chords.size() == (heard_at == 10 ? 1 : 2));
  CHECK(chords.back().chord == seventh);
}

}  // namespace
}  // namespace chordcl::live
