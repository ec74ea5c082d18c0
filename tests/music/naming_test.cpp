#include "chordcl/music/naming.hpp"

#include "chordcl/music/display.hpp"
#include "chordcl/music/spelling.hpp"
#include "tests/music/progressions.hpp"
#include "tests/support/catch.hpp"

namespace chordcl::music {
namespace {

/// `tonic` is the key's own chord, such as "Cm".
std::string names_in(const std::string& tonic, const std::string& chords,
                     const Display& display = {}) {
  const Chord home = named(tonic);
  const Key key{home.root, home.quality == Quality::Min ? Mode::Minor : Mode::Major};
  std::string names;
  for (const auto& timed : progression(chords)) {
    names += (names.empty() ? "" : " ") + shown_name(timed.chord, key, display);
  }
  return names;
}

}  // namespace

TEST_CASE("chords and bass notes are spelled for the key") {
  CHECK(names_in("F", "A# C7/A# D# Gbdim7") == "Bb C7/Bb Eb F#dim7");
  CHECK(names_in("G", "D/Gb Gbm7b5 B7/Eb") == "D/F# F#m7b5 B7/D#");
  CHECK(names_in("Cm", "A# A#m G# D#/A# C# G/B Cm/A#") == "Bb Bbm Ab Eb/Bb Db G/B Cm/Bb");
  CHECK(names_in("E", "Abm Dbm Gb7/Bb Ebdim") == "G#m C#m F#7/A# D#dim");
  CHECK(names_in("Db", "F# A#m G#7") == "Gb Bbm Ab7");
  CHECK(note_names(named("Ab7"), Key{1, Mode::Major}) ==
        std::vector<std::string>{"Ab", "C", "Eb", "Gb"});
}

TEST_CASE("numerals count from the tonic") {
  const Display roman{.notation = Notation::Roman};
  const Display nashville{.notation = Notation::Nashville};
  CHECK(names_in("G", "G Am7 D7 D/F# F#dim F N", roman) == "I ii7 V7 V/7 vii° bVII N.C.");
  CHECK(names_in("Am", "Am C E7 G G#dim7 Bm7b5", roman) == "i III V7 VII vii°7 iiø7");
  CHECK(names_in("G", "G Am7 D7 D/F# F", nashville) == "1 2m7 5⁷ 5/7 b7");
  CHECK(names_in("Am", "Am C F G", nashville) == "1m b3 b6 b7");
  CHECK(chord_name(named("Am"), std::nullopt, Notation::Roman) == "Am");
}

TEST_CASE("in every key, a chord's name and label read back as its notes") {
  int turn = 0;
  for (const Chord& chord : every_chord()) {
    // The step shares no factor with the 12 bass notes, so each of them meets many keys.
    const int index = turn++ % 25;
    const auto key = index == 24 ? std::nullopt
                                 : std::optional<Key>({index % 12, static_cast<Mode>(index / 12)});
    for (const std::string& text : {chord_name(chord, key), harte_label(chord, key)}) {
      const Chord read = named(text);
      INFO(text);
      CHECK((read.root == chord.root && read.bass == chord.bass));
      CHECK(pitch_classes(read) == pitch_classes(chord));
    }
    CHECK(std::abs(spell_root(chord, key).accidentals()) <= 1);
    CHECK(std::abs(spell_bass(chord, key).accidentals()) <= 1);
  }
}

TEST_CASE("a key is read as people write it") {
  for (int index = 0; index < 2 * kPitchClasses; ++index) {
    const Key key{index / 2, static_cast<Mode>(index % 2)};
    CHECK(parse_key(key_name(key)) == key);
    CHECK(parse_key(key_label(key)) == key);
    CHECK(parse_key(chord_name(tonic_chord(key))) == key);
  }
  CHECK(key_name(parse_key("Gb:minor")) == "F# minor");  // Nobody writes nine flats.
  for (const char* text : {"", "N", "H", "C7", "C/E", "minor"}) {
    CHECK_THROWS_WITH(parse_key(text), "a key such as Bb or F#m");
  }
}

TEST_CASE("a key keeps the spelling that it was given") {
  for (const char* name :
       {"Gb major", "F# major", "C# major", "Cb major", "D# minor", "Ab minor"}) {
    const Key key = parse_key(name);
    CHECK(key_name(parse_key(key_label(key))) == name);
    CHECK(key_name(*transposed(transposed(key, 2), -2)) == name);
    CHECK(main_key(std::vector<TimedKey>{{0, 1, {}}, {1, 3, key}}) == key);
  }
  const Key flat = parse_key("G♭");
  CHECK(flat != parse_key("F#"));
  CHECK(key_signature(flat) == -6);
  CHECK(chord_name(named("C#7/F"), flat) == "Db7/F");
  CHECK(key_name(*transposed(flat, 5)) == "B major");
}

TEST_CASE("chords fit their own key, borrowed ones and all, and not a distant one") {
  const auto song = progression("G D Em C G Bm Am7 D7 C G D G N");
  for (const char* key : {"G", "Em"}) CHECK(fits_key(song, parse_key(key)));
  for (const char* key : {"A", "C", "D", "F", "Bb", "E", "Gm"})
    CHECK(!fits_key(song, parse_key(key)));
  CHECK(fits_key(progression("A7 D7 A7 E7"), parse_key("A")));
  CHECK(fits_key(progression("Am7 D9 Am7 D9"), parse_key("Am")));
  CHECK(fits_key(progression("E G A E D A"), parse_key("E")));
  CHECK(fits_key(progression("Am E7 F E7"), parse_key("Am")));
  CHECK(fits_key(progression("N"), parse_key("F#")));
}

TEST_CASE("numerals name any chord") {
  const std::string chords = "C6/9 G13b9 Dm9b5 Am7(no3) G7alt";
  CHECK(names_in("C", chords, {.notation = Notation::Roman}) ==
        "Iadd6add9 V13b9 ii9b5 vi7(no3) V7alt");
  CHECK(names_in("C", chords, {.notation = Notation::Nashville}) ==
        "1⁶add9 5¹³b9 2m9b5 6m7(no3) 5⁷alt");
}

TEST_CASE("simplifying gives a power chord the third of its key") {
  const auto simple = [](const char* names, const std::vector<TimedKey>& keys) {
    std::string text;
    for (const auto& timed : sounding(progression(names), {.simplify = true}, keys)) {
      text += chord_name(timed.chord) + " ";
    }
    return text;
  };
  CHECK(simple("G5 E5 A5 F5 B5 D5/A", {{0, 12, parse_key("G")}}) == "G Em Am F Bm D ");
  CHECK(simple("E5 E5", {{0, 2, parse_key("Em")}, {2, 4, parse_key("A")}}) == "Em E ");
  CHECK(simple("E5 Am7(no3) G7alt C13sus Dm9b5 Cmaj7#5", {}) == "E Am G Csus4 Ddim Caug ");
}

TEST_CASE("a capo changes the shapes, spelled for their own key, but no numeral") {
  CHECK(names_in("Bb", "Bb F/A Gm Eb", {.capo = 3}) == "G D/F# Em C");
  CHECK(names_in("Bb", "Bb Gm", {.capo = 3, .notation = Notation::Roman}) == "I vi");
}

TEST_CASE("simplifying merges chords and readings that become one") {
  std::vector<TimedChord> heard = progression("C C7/E Am7");
  heard[0].confidence = 0.4;
  heard[0].alternatives = {{named("Cmaj7"), 0.3}, {named("Em"), 0.2}};
  heard[1].confidence = 0.9;
  const auto chords = sounding(heard, {.transpose = -2, .simplify = true});
  REQUIRE(chords.size() == 2);
  CHECK(chords[0].chord == named("Bb"));
  CHECK(chords[0].end == 4);
  CHECK(chords[0].confidence == Approx(0.8));
  REQUIRE(chords[0].alternatives.size() == 1);
  CHECK(chords[0].alternatives[0].chord == named("Dm"));
  CHECK(chords[1].chord == named("Gm"));
}

}  // namespace chordcl::music
