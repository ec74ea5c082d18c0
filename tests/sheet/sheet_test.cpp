#include "chordcl/sheet.hpp"

#include <utility>

#include "chordcl/text.hpp"
#include "formats/writers.hpp"
#include "song/interpret.hpp"
#include "tests/music/progressions.hpp"
#include "tests/support/catch.hpp"

namespace chordcl::formats {
namespace {

Sheet sheet_of(std::vector<music::TimedChord> chords) {
  Song song;
  song.title = "Song";
  song.end = chords.back().end;
  song.chords = std::move(chords);
  song.options.rhythm.tempo = 120;
  song::interpret(song);
  return arrange(std::move(song));
}

bool has(const std::string& text, const char* part) { return text.find(part) != text.npos; }

}  // namespace

TEST_CASE("only a chord of low confidence is shown as doubtful") {
  auto chords = music::progression("C F G C");
  CHECK_FALSE(has(write_chart(sheet_of(chords)), "?"));
  CHECK_FALSE(has(write_html(sheet_of(chords)), "name doubtful"));

  chords[1].confidence = chords[1].triad_confidence = 0.2;
  chords[1].alternatives = {{music::named("Dm"), 0.15}};
  const Sheet sheet = sheet_of(chords);
  CHECK(has(write_chart(sheet), "| C            | F?           | G            |"));
  CHECK(has(write_chart(sheet), "? marks a doubtful chord."));
  CHECK(has(write_html(sheet), R"(doubtful" title="Or perhaps Dm")"));
  CHECK(has(write_html(sheet), R"("letters":"D<small>m</small>")"));
}

TEST_CASE("a pickup has its own line, and a bar that is cut short shows its beats") {
  Sheet sheet = sheet_of(music::progression("C F G C"));
  sheet.song.rhythm->beats = {{0, 4}, {0.5, 1}, {1, 2}, {1.5, 3}, {2, 1}};
  sheet.bars = music::lay_into_bars(sheet.chords, *sheet.song.rhythm);
  CHECK(has(write_chart(sheet),
            "0:00     | C            |\n"
            "0:01  1  | (3/4) C . .  | (4/4) F      | G            | C            |\n"));
  CHECK(has(write_musicxml(sheet), "<beats>3</beats>"));
}

TEST_CASE("a time is rounded before it is split into minutes and seconds") {
  CHECK(clock_time(59.96, 1) == "1:00.0");
  CHECK(clock_time(65.2) == "1:05");
  CHECK(clock_time(3599.6) == "1:00:00");
}

}  // namespace chordcl::formats
