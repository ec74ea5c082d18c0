#include "dsp/colour.hpp"

#include "tests/support/catch.hpp"

namespace chordcl::test {
namespace {

/// Each note of `played` sounds with `sureness`, and each other note is as surely absent.
dsp::PitchValues sounding(music::Chord played, float sureness = 1) {
  dsp::PitchValues notes{};
  for (int pitch = 0; pitch < music::kPitchClasses; ++pitch) {
    notes[pitch] = music::pitch_classes(played)[pitch] ? sureness : 1 - sureness;
  }
  return notes;
}

}  // namespace

TEST_CASE("a colour is named on any root, if it is plainly there for long enough") {
  using enum music::Quality;
  const int root = GENERATE(range(0, 12));
  const music::Chord played{root, GENERATE(Add9, Maj6Add9, Dom7Sus4, Dom9, Maj9, Min9, Dom13)};
  const music::Chord plain{root, music::core(played.quality)};
  const music::Candidate colour =
      dsp::colour_of({0, 2, plain, 1}, sounding(played)).value_or(music::Candidate{});
  CHECK(colour.chord == played);
  CHECK_FALSE(dsp::colour_of({0, 2, plain, 1}, sounding(played, 0.6F)).has_value());
  CHECK_FALSE(dsp::colour_of({0, 0.3, plain, 1}, sounding(played)).has_value());
}

TEST_CASE("a chord of the model's own vocabulary stays as it is") {
  const music::Chord chord = music::chord_at(GENERATE(range(0, music::kNoChordIndex)));
  CHECK_FALSE(dsp::colour_of({0, 2, chord, 1}, sounding(chord)).has_value());
  CHECK_FALSE(dsp::lacks_third({0, 2, chord, 1}, sounding(chord)));
}

TEST_CASE("a root and a fifth lack a third") {
  CHECK(dsp::lacks_third({0, 2, {4, music::Quality::Min}, 0.5},
                         sounding({4, music::Quality::Power})));
}

}  // namespace chordcl::test
