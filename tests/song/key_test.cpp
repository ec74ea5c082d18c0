#include "song/key_finder.hpp"

#include <random>

#include "chordcl/music/display.hpp"
#include "chordcl/music/naming.hpp"
#include "song/evidence.hpp"
#include "song/interpret.hpp"
#include "tests/music/progressions.hpp"
#include "tests/song/training_outputs.hpp"
#include "tests/support/catch.hpp"

namespace chordcl::music {
namespace {

std::string key_of(const std::string& names) {
  const auto key = main_key(estimate_keys(progression(names)));
  return key ? key_name(*key) : "none";
}

/// Half a second of each bass note, and no chord.
std::string key_of_riff(const std::string& notes, float sureness) {
  Song song;
  auto evidence = std::make_shared<song::Evidence>();
  for (const TimedChord& timed : progression(notes)) {
    Chroma bass{};
    bass[timed.chord.root] = sureness;
    while (evidence->notes.frames() * Frames::kPeriod < timed.end / 4) {
      evidence->notes.add(bass);
      evidence->bass.add(bass);
    }
    song.end = timed.end / 4;
  }
  song.chords = {{0, song.end, {}}};
  song.evidence = evidence;
  song::find_keys(song);
  return song.keys.empty() ? "none" : key_name(*main_key(song.keys));
}

}  // namespace

TEST_CASE("cadences, loops and a blues give their key") {
  CHECK(key_of("F Bb C7 F") == "F major");
  CHECK(key_of("Cm Fm G7 Cm") == "C minor");
  CHECK(key_of("Dm7 G7 Cmaj7") == "C major");
  CHECK(key_of(repeated("G D Em C", 4)) == "G major");
  CHECK(key_of(repeated("Am G F E", 4)) == "A minor");
  CHECK(key_of("A7 A7 A7 A7 D7 D7 A7 A7 E7 D7 A7 E7") == "A major");
}

TEST_CASE("modal songs, vamps and riffs get their own tonic") {
  CHECK(key_of(repeated("Am7 D7", 8)) == "A minor");
  CHECK(key_of(repeated("D D C G", 4)) == "D major");
  CHECK(key_of(repeated("Em Em F Em", 4)) == "E minor");
  CHECK(key_of(repeated("Am G F G", 4)) == "A minor");
  CHECK(key_of(repeated("Bm7", 12)) == "B minor");
  CHECK(key_of(repeated("E5 E5 G5 A5 E5 E5 D5 C5", 2)) == "E minor");
  CHECK(key_of("Gm7 Cm7 Gm7 Gm7 Cm7 Cm7 Gm7 Gm7 Eb7 D7 Gm7 D7") == "G minor");
}

TEST_CASE("single notes have a key, unless they are faint or never move") {
  const std::string riff = repeated("D D D F D D G F D D D F D D C A", 3);
  CHECK(key_of_riff(riff, 0.7F) == "D minor");
  CHECK(key_of_riff(riff, 0.15F) == "none");
  CHECK(key_of_riff(repeated("G", 60), 0.7F) == "none");
}

TEST_CASE("the key network gives what the training code gave") {
  const tensors::Tensors expected = song::training_outputs("key_outputs");
  const song::KeyScores scores = song::score_keys(song::matrix_of(expected.at("cues")));
  CHECK(song::largest_difference(scores, expected.at("scores").values) < 1e-3);
}

TEST_CASE("the key is withheld when the evidence is thin") {
  CHECK(key_of("") == "none");
  CHECK(key_of("N") == "none");
  CHECK(key_of("E E E E") == "none");
  CHECK(key_of("E N A") == "none");
  CHECK(key_of("C Eb F# A") == "none");
}

TEST_CASE("a change of key is found where it happens, and a borrowed chord is none") {
  const auto keys =
      estimate_keys(progression(repeated("C Am F G", 4) + repeated("Db Bbm Gb Ab", 2) + "Db"));
  REQUIRE(keys.size() == 2);
  CHECK(key_name(*key_at(keys, 31)) == "C major");
  CHECK(key_name(*key_at(keys, 33)) == "Db major");
  CHECK(key_name(*main_key(keys)) == "C major");
  CHECK(estimate_keys(progression(repeated("C E7 Am F Fm C Bb G", 4))).size() == 1);
}

TEST_CASE("keys leave no gaps, and move with the chords") {
  std::mt19937 random(6);
  const std::vector<std::string> phrases{"C F G C", "Am Dm E7 Am", "Eb Cm Ab Bb", "E B C#m A", "N"};
  for (int round = 0; round < 50; ++round) {
    std::string names;
    for (int part = 0; part < 3; ++part) {
      const int times = 1 + static_cast<int>(random() % 6);
      names += repeated(phrases[random() % phrases.size()], times);
    }
    INFO(names);
    const auto chords = sounding(progression(names), {});
    const int shift = 1 + round % 11;
    const auto keys = estimate_keys(chords);
    const auto moved = estimate_keys(sounding(chords, {.transpose = shift}));
    REQUIRE(moved.size() == keys.size());
    for (std::size_t i = 0; i < keys.size(); ++i) {
      CHECK(moved[i].key == transposed(keys[i].key, shift));
      CHECK(keys[i].start == (i == 0 ? 0 : keys[i - 1].end));
    }
    CHECK((keys.empty() || keys.back().end == chords.back().end));
  }
}

}  // namespace chordcl::music
