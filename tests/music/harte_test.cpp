#include "chordcl/music/harte.hpp"

#include "chordcl/music/naming.hpp"
#include "tests/support/catch.hpp"

namespace chordcl::music {

TEST_CASE("every chord is read back from its label and from its name") {
  for (int root = 0; root < kPitchClasses; ++root) {
    for (int quality = 0; quality < kQualities; ++quality) {
      for (int bass = 0; bass < kPitchClasses; ++bass) {
        const Chord chord{root, static_cast<Quality>(quality), bass};
        INFO(harte_label(chord) << " " << chord_name(chord));
        CHECK(nearest_chord(parse_label(harte_label(chord))) == chord);
        CHECK(nearest_chord(parse_label(chord_name(chord))) == chord);
      }
    }
  }
  CHECK(nearest_chord(parse_label(chord_name({}))).is_none());
}

TEST_CASE("degrees are added and taken away, and high ones are kept apart") {
  const Label label = parse_label("Db:maj(b7,*5,#9)/3");
  CHECK(label.root == 1);
  CHECK(label.notes == PitchSet{"010000010001"});
  CHECK(label.extended_notes == PitchSet{"010000011001"});
  CHECK(label.bass == 4);
  CHECK(parse_label("B♭:min7/♭3") == parse_label("A#:min7/b3"));
  CHECK(parse_label("Cb") == parse_label("B:(3,5)"));
  CHECK(parse_label("X").unknown);
}

TEST_CASE("a chord outside the vocabulary becomes its nearest relative") {
  const auto [label, nearest] =
      GENERATE(table<std::string, std::string>({{"C:7(b9,b13)", "C:7"},
                                                {"C:min13", "C:min7"},
                                                {"C:1", "C:maj"},
                                                {"C:sus4(b7,b9)", "C:sus4"},
                                                {"C:aug(9)", "C:aug"},
                                                {"C:(b3)", "C:min"},
                                                {"X", "N"}}));
  CHECK(harte_label(nearest_chord(parse_label(label))) == nearest);
}

TEST_CASE("a wrong label is refused") {
  const std::string text = GENERATE("", "H", "c:maj", "C:", "C:major", "C:maj(", "C:maj(3", "C:(0)",
                                    "C/", "C/14", "C/-1", "C:maj/99999999999", "C min", "N/3");
  INFO(text);
  CHECK_THROWS_AS(parse_label(text), std::invalid_argument);
}

}  // namespace chordcl::music
