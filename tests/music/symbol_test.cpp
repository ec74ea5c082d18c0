#include "chordcl/music/symbol.hpp"

#include "chordcl/music/naming.hpp"
#include "tests/music/progressions.hpp"
#include "tests/support/catch.hpp"

namespace chordcl::music {

TEST_CASE("any chord is read back from its label and from its name") {
  std::vector<Chord> chords = GENERATE(every_chord(), random_chords(5000));
  chords.emplace_back();
  for (const Chord& chord : chords) {
    INFO(harte_label(chord) << " " << chord_name(chord));
    REQUIRE(parse_chord(harte_label(chord)) == chord);
    REQUIRE(parse_chord(chord_name(chord)) == chord);
  }
}

TEST_CASE("any chord is read back from its numerals") {
  const Notation notation = GENERATE(Notation::Roman, Notation::Nashville);
  const Key key = parse_key(GENERATE("Gb", "C#m"));
  for (const Chord& chord : GENERATE(every_chord(), random_chords(2000))) {
    const std::string numeral = chord_name(chord, key, notation);
    INFO(chord_name(chord) << " " << numeral);
    REQUIRE(parse_chord(numeral, key) == chord);
  }
}

TEST_CASE("numerals are read as people type them") {
  const auto [text, name] = GENERATE(table<std::string, std::string>({{"57", "D7"},
                                                                      {"6-", "Em"},
                                                                      {"2m7", "Am7"},
                                                                      {"♭7", "F"},
                                                                      {"1/3", "G/B"},
                                                                      {"bVI", "Eb"},
                                                                      {"iim7", "Am7"},
                                                                      {"viiø", "F#m7b5"},
                                                                      {"Am", "Am"}}));
  CHECK(parse_chord(text, parse_key("G")) == parse_chord(name));
}

TEST_CASE("each way to write a chord gives its degrees and its one name") {
  // The name that we print, the degrees, and other spellings.
  const auto [name, degrees, others] = GENERATE(table<std::string, const char*, std::string>({
      {"C", "1,3,5", "CM Cmaj CMa C:maj C:(3,5) [C] (C) C? C♮ B# Dbb"},
      {"Cm", "1,b3,5", "C- Cmi Cmin CMIN C− C:m Cm?"},
      {"C5", "1,5", "C(no3) Comit3 C⁵ C:(1,5) C(no3rd)"},
      {"C6", "1,3,5,6", "Cmaj6 CM6 Cadd6 C(6)"},
      {"C6/9", "1,3,5,6,9", "C69 C6add9 C6(9) C⁶⁄₉ C(6/9) Cmaj6/9 C:maj6(9)"},
      {"Cm6/9", "1,b3,5,6,9", "C-69 Cm69 Cmi6/9"},
      {"Cadd2", "1,2,3,5", "C2 C(add2) C(2)"},
      {"Cadd9", "1,3,5,9", "C(9) C(add9) CMadd9 Cmajadd9"},
      {"Cmadd9", "1,b3,5,9", "Cm(add9) C-add9 Cm(9) Cm/9"},
      {"Cadd4", "1,3,4,5", "C(add4)"},
      {"Csus4", "1,4,5", "Csus C4 C(sus4) Csus(4)"},
      {"Csus2", "1,2,5", "C(sus2) Csus(2) C2(no3) C2sus"},
      {"Csus2sus4", "1,2,4,5", "Csus24 Csus2/4"},
      {"C7", "1,3,5,b7", "Cdom7 Cdom C⁷ C(7) C(b7) Cadd7"},
      {"C7sus4", "1,4,5,b7", "C7sus Csus7 C7(sus4) C7/4 C4/7 C7(4) Cm7sus4 Csus4(7)"},
      {"C9sus4", "1,4,5,b7,9", "C9sus C7sus4(9) C7sus4add9 C11sus"},
      {"C13sus4", "1,4,5,b7,9,13", "C13sus C9sus4(13) C:sus4(b7,9,13)"},
      {"C7sus4b9", "1,4,5,b7,b9", "C7b9sus C7sus(♭9)"},
      {"Cmaj7", "1,3,5,7", "CM7 CMaj7 Cma7 CMA7 CΔ CΔ7 C∆7 C△ C^ C^7 Ct7 Cj7 C7M C(maj7)"},
      {"Cmaj9", "1,3,5,7,9", "CM9 CΔ9 C^9 Cmaj7(9) C7M(9) Cmaj7/9 Cmaj7add9"},
      {"Cmaj7#11", "1,3,5,7,#11", "CΔ7♯11 CM7(#11) Cmaj7+11 C^7#11"},
      {"Cmaj7b5", "1,3,b5,7", "CM7-5 CΔ♭5"},
      {"Cmaj7#5", "1,3,#5,7", "C+M7 Caugmaj7 CΔ7+ C+(maj7)"},
      {"Cm7", "1,b3,5,b7", "C-7 Cmi7 Cmin7 C–7 Cm(7) Cᵐ⁷ Ｃｍ７ Cmin.7"},
      {"Cm7add11", "1,b3,5,b7,11", "Cm7(11) Cm7/11"},
      {"Cm13", "1,b3,5,b7,9,11,13", "C-13 C:min13"},
      {"CmMaj7", "1,b3,5,7", "CmM7 Cm(maj7) C-Δ7 C-^ Cminmaj7 Cm/maj7 Cm#7 Cm7M Cm(♮7) Cmmaj7"},
      {"CmMaj9", "1,b3,5,7,9", "Cm(maj9) C-^9 Cm9maj7 Cm9^7"},
      {"Cm(b6)", "1,b3,5,b6", "C-b6 Cmb6"},
      {"Cm7b5", "1,b3,b5,b7", "Cø Cø7 CØ Ch Ch7 C-7♭5 Cm7(b5) Cm7-5 Cm7/b5 Cm7/5- Cm7(5-)"},
      {"Cm9b5", "1,b3,b5,b7,9", "Cø9 Ch9"},
      {"Cdim", "1,b3,b5", "C° Co Cº Cdim. Cmb5 Cm(b5) Cm-5"},
      {"Cdim7", "1,b3,b5,bb7", "C°7 Co7 C°⁷"},
      {"CdimMaj7", "1,b3,b5,7", "Co^7 Cdim(maj7) CmM7b5"},
      {"Caug", "1,3,#5", "C+ C+5 C5+ C(#5) C(+5)"},
      {"Caug7", "1,3,#5,b7", "C+7 C7+ C7#5 C7(#5) C7+5 C7aug C7/5+ C:aug7"},
      {"C(b5)", "1,3,b5", "C-5 C5- C(-5)"},
      {"C9#5", "1,3,#5,b7,9", "C9+ C+9 Caug9"},
      {"C7b9", "1,3,5,b7,b9", "C7♭9 C7-9 C7(b9) C7/9- C7/b9 C:7b9"},
      {"C7#9", "1,3,5,b7,#9", "C7+9 C7(♯9)"},
      {"C7b13", "1,3,5,b7,b13", "C7(b13) C7(♭13)"},
      {"C7b9#11", "1,3,5,b7,b9,#11", "C7(b9,#11) C7(b9)(#11) C7(#11/b9)"},
      {"C7b9#9", "1,3,5,b7,b9,#9", "C7(b9,#9)"},
      {"Cadd9add11", "1,3,5,9,11", "C(add9,11) Cadd9/11"},
      {"C9add6", "1,3,5,6,b7,9", "C9(6)"},
      {"C7add13", "1,3,5,b7,13", "C7(13) C7/13"},
      {"C13#11", "1,3,5,b7,9,#11,13", "C13(#11) C:9(#11,13)"},
      {"C7alt", "1,3,b5,#5,b7,b9,#9", "Calt C7(alt) C7alt."},
      {"C7(no5)", "1,3,b7", "C7no5 C7omit5 C7(*5) C:7(*5)"},
  }));
  const Chord chord{0, quality_of(degrees)};
  CHECK(chord_name(chord) == name);
  std::istringstream words(name + " " + others);
  for (std::string word; words >> word;) {
    INFO(word);
    CHECK(harte_label(parse_chord(word)) == harte_label(chord));
  }
}

TEST_CASE("a slash brings a bass note, unless it joins two numbers") {
  const auto [text, label] = GENERATE(table<std::string, std::string>({
      {"C6/9/E", "C:maj6(9)/3"},
      {"C/9", "C:maj/2"},
      {"C:maj6/9", "C:maj6/2"},
      {"Am7/5", "A:min7/5"},
      {"Am/b7", "A:min/b7"},
      {"B♭m7/D♭", "Bb:min7/b3"},
      {"C7 (b9, #11) / E", "C:7(b9,#11)/3"},
      {"A:min7(*b3)", "A:min7(*b3)"},
      {"Am7(no3)/G", "A:min7(*b3)/b7"},
      {"C7#11/F#", "C:7(#11)/#4"},
      {"Bb5", "Bb:5"},
      {"D/f#", "D:maj/3"},
      {"C/bb", "C:maj/b7"},
      {"G/b", "G:maj/3"},
  }));
  CHECK(harte_label(parse_chord(text)) == label);
}

TEST_CASE("a symbol keeps its doubt and the spelling of its root") {
  CHECK(parse_symbol("Gbm7 ?").doubtful);
  CHECK(!parse_symbol("Gbm7").doubtful);
  CHECK(parse_symbol("Gbm7").root_fifths == -6);
  CHECK(parse_symbol("X").unknown);
  CHECK(parse_chord("N.C.").is_none());
}

TEST_CASE("a wrong symbol is refused") {
  const std::string text = GENERATE(
      "", "?", "H", "c:maj", "C:", "C:major", "C:maj(", "C:maj(3", "C:(0)", "C/", "C/14", "C/-1",
      "C:maj/99999999999", "C min", "N/3", "C3", "C0", "Cmajmin7", "vi7", "4", "C77", "C14", "Cmm",
      "C7(b9", "C7)", "Cadd", "Chorus", "Coda", "Bridge", "End", "C G", "Am F", "C(7/E");
  INFO(text);
  CHECK_THROWS_AS(parse_symbol(text), std::invalid_argument);
}

}  // namespace chordcl::music
