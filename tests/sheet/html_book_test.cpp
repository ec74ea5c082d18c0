#include "formats/html.hpp"
#include "song/interpret.hpp"
#include "tests/music/progressions.hpp"
#include "tests/support/catch.hpp"

namespace chordcl::formats {

TEST_CASE("A book's index has each song's key, tempo and length") {
  Song song;
  song.title = "A & <b>";
  song.options.rhythm.tempo = 120;
  song.end = 8;
  song.chords = music::progression("C F G C");
  song::interpret(song);
  const std::array sheets{arrange(song), arrange(song, {.display = {.transpose = 2, .capo = 2}})};
  const std::string book = write_html_book(sheets, "Gig");
  for (const char* part : {"2 songs, 0:16", ">A &amp; &lt;b&gt;</a>", "id=\"song-2\"",
                           "D major <small>capo 2</small></td><td>120</td><td>0:08</td>"}) {
    CHECK(book.find(part) != std::string::npos);
  }
  CHECK(book.find("<audio") == std::string::npos);
}

}  // namespace chordcl::formats
