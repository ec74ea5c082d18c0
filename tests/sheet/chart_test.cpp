#include "chordcl/chart.hpp"

#include <algorithm>

#include "formats/writers.hpp"
#include "tests/sheet/songs.hpp"
#include "tests/support/catch.hpp"

namespace chordcl::test {
namespace {

std::string chords_in(const Sheet& sheet, std::size_t bar) {
  std::string text;
  for (const music::BarChord& placed : sheet.bars[bar].chords) {
    for (int beat = 0; beat < placed.beats; ++beat)
      text += sheet.name(sheet.chords[placed.index].chord, 0) + " ";
  }
  return text;
}

/// What a player plays, who sees only the signs.
std::vector<std::string> played(const Sheet& sheet, const std::vector<ChartLine>& lines) {
  std::vector<ChartBar> bars;
  for (const ChartLine& line : lines) bars.insert(bars.end(), line.bars.begin(), line.bars.end());
  std::vector<std::string> result;
  std::size_t opening = 0;
  int pass = 1;
  for (std::size_t at = 0; at < bars.size();) {
    const ChartBar& bar = bars[at];
    if (bar.opens_repeat && std::exchange(opening, at) != at) pass = 1;
    if (bar.first_pass == 0 || (bar.first_pass <= pass && pass <= bar.last_pass)) {
      result.push_back(chords_in(sheet, bar.played.front()));
    }
    const bool goes_back = pass < bar.repeats;
    pass += goes_back ? 1 : 0;
    at = goes_back ? opening : at + 1;
  }
  return result;
}

/// The same, looking up the sections that are only named.
std::vector<std::string> played(const Sheet& sheet, const std::vector<ChartSection>& chart) {
  std::vector<std::string> result;
  for (const ChartSection& section : chart) {
    for (const ChartSection& source : chart) {
      const std::string name = "as " + source.heading.title;
      std::string rest = section.reference;
      if (rest != name && !rest.starts_with(name + ",") && !rest.starts_with(name + " for "))
        continue;
      std::vector<std::string> bars = played(sheet, source.lines);
      if (rest.erase(0, name.size()).starts_with(" for ")) bars.resize(std::stoul(rest.substr(5)));
      result.insert(result.end(), bars.begin(), bars.end());
    }
    const std::vector<std::string> own = played(sheet, section.lines);
    result.insert(result.end(), own.begin(), own.end());
  }
  return result;
}

}  // namespace

TEST_CASE("played by its signs, a folded chart is the song bar for bar") {
  int references = 0;
  int endings = 0;
  for (unsigned seed = 0; seed < 400; ++seed) {
    CAPTURE(seed);
    const Sheet sheet = arrange(random_song(seed));
    std::vector<std::string> bars;
    for (std::size_t bar = 0; bar < sheet.bars.size(); ++bar) bars.push_back(chords_in(sheet, bar));
    for (const Folding folding : {Folding::None, Folding::Loops, Folding::All}) {
      const std::vector<ChartSection> chart = chart_of(sheet, folding);
      REQUIRE(played(sheet, chart) == bars);
      std::vector<int> written(bars.size());
      for (const ChartSection& section : chart) {
        references += section.reference.empty() ? 0 : 1;
        for (const ChartLine& line : section.lines) {
          for (const ChartBar& bar : line.bars) {
            endings += bar.ending.empty() ? 0 : 1;
            for (const std::size_t index : bar.played)
              written[index] += bars[index] == bars[bar.played[0]] ? 1 : 2;
          }
        }
      }
      REQUIRE(written == std::vector(bars.size(), 1));
    }
  }
  CHECK(references > 50);
  CHECK(endings > 50);
}

TEST_CASE("a chart has its order, a loop once, endings, and returns by name") {
  const std::string verse = "C Am F G C Am Dm G";
  const Song song = song_of_parts({{"A", "Intro", music::repeated("C F", 4)},
                                   {"B", "Verse", verse},
                                   {"C", "Chorus", "F G Em Am F G Em C"},
                                   {"B", "Verse", verse}});
  CHECK(formats::write_chart(arrange(song)) ==
        "Song\n"
        "Key: C major   120 bpm   4/4\n"
        "Intro, Verse, Chorus, Verse\n"
        "\nIntro\n"
        "0:00   1 |: C            | F            :| x4\n"
        "\nVerse 1\n"
        "0:16   9  | C            | Am           | F            | G            |\n"
        "0:24  13  | C            | Am           | Dm           | G            |\n"
        "\nChorus\n"
        "0:32  17  | F            | G            | Em           | Am           |\n"
        "0:40  21  | F            | G            | Em           | C            |\n"
        "\nVerse 2 (as Verse 1)\n");
  const std::string unfolded = formats::write_chart(arrange(song, {.unfold = true}));
  CHECK(std::ranges::count(unfolded, '|') == 8 * 5);
}

TEST_CASE("a section that only begins like one of another letter is written out") {
  const std::string verse = "G D Em C G Bm Am D";
  const std::vector<ChartSection> chart =
      chart_of(arrange(song_of_parts({{"A", "Intro", music::repeated("G D Em C", 2)},
                                      {"B", "Verse", verse},
                                      {"B", "Verse", verse}})));
  CHECK(chart[1].reference.empty());
  CHECK(chart[2].reference == "as Verse 1");
}

TEST_CASE("repeats drop a passing chord of one in five, and keep a real difference") {
  Song song = song_of_parts({{"A", "", music::repeated("C Am F G", 4) + "C Am F E"}}, 0.9);
  song.chords[5].end = 11.5;
  song.chords.insert(song.chords.begin() + 6, {11.5, 12, music::named("Em"), 0.6});
  Sheet sheet = arrange(song);
  CHECK(chords_in(sheet, 5) == "Am Am Am Am ");
  CHECK(chords_in(sheet, 19) == "E E E E ");
  CHECK(formats::write_lab(sheet).find("E:min") != std::string::npos);

  SECTION("but not one that a person gave") {
    song.chords[6].confidence = 1;
    sheet = arrange(song);
    CHECK(chords_in(sheet, 5) == "Am Am Am Em ");
  }
}

}  // namespace chordcl::test
