#include "chordcl/music/fingering.hpp"

#include <algorithm>

#include "chordcl/music/capo.hpp"
#include "chordcl/music/naming.hpp"
#include "tests/music/progressions.hpp"
#include "tests/support/catch.hpp"

namespace chordcl::music {
namespace {

std::string tab(const Fingering& shape) {
  std::string text;
  for (const int fret : shape.frets) text += fret < 0 ? "x" : std::to_string(fret);
  return text;
}

/// Why a hand cannot hold `shape`, or nothing.
std::string hand_fault(const Fingering& shape) {
  const auto& [frets, fingers] = shape;
  for (std::size_t a = 0; a < frets.size(); ++a) {
    if ((frets[a] > 0) != (fingers[a] >= 1 && fingers[a] <= 4)) return "no finger for a fret";
    if (frets[a] <= 0) continue;
    const int row = frets[a] - shape.diagram_fret();
    if (row < 0 || row > 3 || frets[a] > 15) return "out of reach";
    for (std::size_t b = 0; b < frets.size(); ++b) {
      if (frets[b] <= 0) continue;
      if (fingers[a] <= fingers[b] && frets[a] > frets[b]) return "crossed fingers";
      for (std::size_t under = a; under < b && fingers[a] == fingers[b]; ++under) {
        if (frets[under] < frets[a]) return "a barre hides a string";
      }
    }
  }
  return "";
}

/// Why `notes` are not `chord`, or nothing.
std::string sound_fault(const std::vector<int>& notes, const Chord& chord, bool has_bass) {
  PitchSet sounded;
  for (const int note : notes) sounded.set(pitch_class(note - chord.root));
  const PitchSet wanted = pitch_classes({0, chord.quality, has_bass ? chord.bass : 0});
  if ((sounded & ~wanted).any()) return "a wrong note";

  PitchSet missing = wanted & ~sounded;
  if (wanted.count() >= 4) missing.reset(7);
  if (intervals(chord.quality).size() >= 6) missing.reset(2);
  if (!has_bass && wanted.count() >= 5) missing.reset(0);
  if (chord.quality == Quality::Dom11) missing.reset(4);
  if (chord.quality == Quality::Dom13) missing.reset(5);
  if (missing.any()) return "a missing note";
  const bool right_bass = pitch_class(std::ranges::min(notes) - chord.root) == chord.bass;
  return has_bass && !right_bass ? "a wrong bass" : "";
}

}  // namespace

TEST_CASE("every fingering sounds its chord and is playable") {
  const Fretted instrument = GENERATE(Fretted::Guitar, Fretted::Ukulele);
  const bool guitar = instrument == Fretted::Guitar;
  const auto strings = guitar ? std::vector{40, 45, 50, 55, 59, 64} : std::vector{67, 60, 64, 69};
  for (const Chord& chord : every_chord()) {
    if (!guitar && chord.bass > 1) continue;
    const Fingering shape = fingering(chord, instrument);
    INFO(chord_name(chord) << " " << tab(shape));
    REQUIRE(shape.frets.size() == strings.size());
    std::vector<int> notes;
    for (std::size_t string = 0; string < strings.size(); ++string) {
      if (shape.frets[string] >= 0) notes.push_back(strings[string] + shape.frets[string]);
    }
    std::string fault = sound_fault(notes, chord, guitar);
    // A ninth chord may lose a bass note that no hand can add.
    if (!fault.empty() && intervals(chord.quality).size() == 5) {
      fault = sound_fault(notes, {chord.root, chord.quality}, guitar);
    }
    CHECK_THAT(fault + hand_fault(shape), Catch::Matchers::Equals(""));
  }
}

TEST_CASE("every piano voicing sounds its chord, with the right hand inside an octave") {
  for (const Chord& chord : every_chord()) {
    const std::vector<int> notes = piano_voicing(chord);
    INFO(chord_name(chord));
    CHECK_THAT(sound_fault(notes, chord, true), Catch::Matchers::Equals(""));
    CHECK(notes.size() <= std::max<std::size_t>(5, pitch_classes(chord).count()));
    CHECK(notes.back() - notes[1] < 12);
  }
  CHECK(piano_voicing({}).empty());
}

TEST_CASE("any chord has a playable fingering without a wrong note") {
  const Fretted instrument = GENERATE(Fretted::Guitar, Fretted::Ukulele);
  std::vector<Chord> chords = random_chords(40);
  for (const auto& timed : progression("C:1 F#:1/5 Eb:(b2,2) B:5(*1) G7alt Dm13/E")) {
    chords.push_back(timed.chord);
  }
  for (const Chord& chord : chords) {
    const Fingering shape = fingering(chord, instrument);
    INFO(chord_name(chord) << " " << tab(shape));
    PitchSet sounded;
    for (std::size_t string = 0; string < shape.frets.size(); ++string) {
      const int fret = shape.frets[string];
      if (fret >= 0) sounded.set(pitch_class(open_strings(instrument)[string] + fret));
    }
    const PitchSet notes = pitch_classes(chord) | pitch_classes({chord.root, chord.quality});
    CHECK((sounded & ~notes).none());
    CHECK(sounded.count() >= std::min<std::size_t>(3, intervals(chord.quality).size() - 1));
    CHECK_THAT(hand_fault(shape), Catch::Matchers::Equals(""));
  }
}

TEST_CASE("a piano plays every note that was written") {
  for (const auto& timed :
       progression("C9/E Dm13 G7alt C6/9/G Cmaj7#11/B Cadd11 G13sus/F C7(11,13)")) {
    PitchSet sounded;
    for (const int note : piano_voicing(timed.chord)) sounded.set(pitch_class(note));
    CHECK(sounded == pitch_classes(timed.chord));
  }
}

TEST_CASE("common chords get the shapes that players learn") {
  CHECK(tab(fingering(named("C"), Fretted::Guitar)) == "x32010");
  CHECK(tab(fingering(named("Bm"), Fretted::Guitar)) == "x24432");
  CHECK(tab(fingering(named("D/F#"), Fretted::Guitar)) == "200232");
  CHECK(tab(fingering(named("G7"), Fretted::Ukulele)) == "0212");
  CHECK(tab(fingering(named("Bdim"), Fretted::Ukulele)) == "4212");
  CHECK(tab(fingering(named("E7#9"), Fretted::Guitar)) == "x7678x");
  CHECK(tab(fingering(named("C6/9"), Fretted::Guitar)) == "x32233");
  CHECK(tab(fingering(named("F/G"), Fretted::Guitar)) == "3x3211");
  CHECK(tab(fingering(named("Bb5"), Fretted::Ukulele)) == "356x");
}

TEST_CASE("every named chord lies below the tenth fret") {
  const Fretted instrument = GENERATE(Fretted::Guitar, Fretted::Ukulele);
  for (const Chord& chord : every_chord()) {
    if (chord.bass != 0) continue;
    INFO(chord_name(chord));
    CHECK(std::ranges::max(fingering(chord, instrument).frets) < 10);
  }
}

TEST_CASE("a piano keeps a colour away from the note that it rubs against") {
  CHECK(piano_voicing(named("C7#9")) == std::vector{48, 64, 67, 70, 75});
  CHECK(piano_voicing(named("Am9")) == std::vector{45, 60, 64, 67, 71});
}

TEST_CASE("a capo turns barre chords into open ones, and is left off open ones") {
  CHECK(easiest_capo(progression("G D Em C")) == 0);
  CHECK(easiest_capo(progression("A D E A")) == 0);
  CHECK(easiest_capo(progression("Ab Eb Fm Db")) == 1);
  CHECK(easiest_capo(progression("Bb F Gm Eb")) == 3);
  CHECK(easiest_capo(progression("B F# G#m E")) == 4);
  CHECK(easiest_capo(progression("N")) == 0);
}

}  // namespace chordcl::music
