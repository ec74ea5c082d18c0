#include "song/key_finder.hpp"

#include <random>

#include "chordcl/music/display.hpp"
#include "chordcl/music/naming.hpp"
#include "tests/music/progressions.hpp"
#include "tests/support/catch.hpp"

namespace chordcl::music {
namespace {

std::string key_of(const std::string& names) {
  const auto key = main_key(estimate_keys(progression(names)));
  return key ? key_name(*key) : "none";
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
