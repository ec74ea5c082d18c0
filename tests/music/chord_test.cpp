#include "chordcl/music/chord.hpp"

#include "tests/support/catch.hpp"

namespace chordcl::music {

TEST_CASE("a chord's notes are its quality's intervals above its root") {
  CHECK(pitch_classes({9, Quality::Min7}) == PitchSet{"001010010001"});  // A G E C
  CHECK(pitch_classes(Chord{}).none());
}

TEST_CASE("a bass note outside the chord is one of its notes") {
  CHECK(pitch_classes({0, Quality::Maj, 2}) == PitchSet{"000010010101"});  // G E D C
}

}  // namespace chordcl::music
