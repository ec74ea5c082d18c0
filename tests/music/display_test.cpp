#include "chordcl/music/display.hpp"

#include "tests/music/progressions.hpp"
#include "tests/support/catch.hpp"

namespace chordcl::music {

TEST_CASE("simplifying and the smaller vocabularies drop colours and basses") {
  // In the key of G.
  const auto [full, simple, sevenths, majmin] = GENERATE(
      table<const char*, const char*, const char*, const char*>({{"E5", "Em", "Em", "Em"},
                                                                 {"C5", "C", "C", "C"},
                                                                 {"F5", "F", "F", "F"},
                                                                 {"Eb5", "Eb", "Eb", "Eb"},
                                                                 {"Cadd9", "C", "C", "C"},
                                                                 {"D7sus4", "Dsus4", "D", "D"},
                                                                 {"D9", "D", "D7", "D"},
                                                                 {"Cmaj9", "C", "Cmaj7", "C"},
                                                                 {"Am9", "Am", "Am7", "Am"},
                                                                 {"G6/9", "G", "G", "G"},
                                                                 {"B7#9", "B", "B7", "B"},
                                                                 {"D11", "D", "D7", "D"},
                                                                 {"D13", "D", "D7", "D"},
                                                                 {"C/D", "C", "C", "C"},
                                                                 {"Bm7(no3)", "Bm", "Bm7", "Bm"},
                                                                 {"N", "N", "N", "N"}}));
  INFO(full);
  const Key key = parse_key("G");
  CHECK(sounding(named(full), {.simplify = true}, key) == named(simple));
  CHECK(in_vocabulary(named(full), Vocabulary::Full, key) == named(full));
  CHECK(in_vocabulary(named(full), Vocabulary::Sevenths, key) == named(sevenths));
  CHECK(in_vocabulary(named(full), Vocabulary::MajMin, key) == named(majmin));
}

}  // namespace chordcl::music
