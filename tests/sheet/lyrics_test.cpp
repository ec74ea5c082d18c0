#include "chordcl/lyrics.hpp"

#include <fmt/core.h>

#include "chordcl/chart.hpp"
#include "chordcl/describe.hpp"
#include "chordcl/formats.hpp"
#include "formats/writers.hpp"
#include "tests/sheet/songs.hpp"
#include "tests/support/catch.hpp"

namespace chordcl::test {
namespace {

/// "1 One|2.5 Two", with words' times as "<1>One <1.5>word".
std::string summary(std::string_view text) {
  std::string all;
  for (const LyricLine& line : parse_lyrics(text)) {
    all += all.empty() ? "" : "|";
    if (line.words.empty())
      all += (line.start ? fmt::format("{:g} ", *line.start) : "") + line.text;
    for (const TimedWord& word : line.words) all += fmt::format("<{:g}>{}", word.start, word.text);
  }
  return all;
}

Sheet sung(const char* chords, std::string_view lyrics) {
  return arrange(with_lyrics(song_of_parts({{"A", "", chords}}), parse_lyrics(lyrics)));
}

}  // namespace

TEST_CASE("LRC is read with its headers, offset, repeated times and word times") {
  CHECK(summary("\xEF\xBB\xBF[ti:Song]\r\n[00:01.50]One  line \r\n\r\n[1:02]Two") ==
        "1.5 One line|62 Two");
  CHECK(summary("[00:09.00][00:01.00]Again\n[00:05:50]Between") == "1 Again|5.5 Between|9 Again");
  CHECK(summary("[00:01.00]\u00A0One\u00A0line") == "1 One line");
  CHECK(summary("[00:02.00]Early\n[offset:+500]") == "1.5 Early");
  CHECK(summary("[00:01.00]<00:01.20>Mor<00:01.60>ning <00:02.00>sun<00:03.00>") ==
        "<1.2>Mor<1.6>ning <2>sun");
  CHECK(summary("[00:01.00][Chorus] <b>x</b>") == "1 [Chorus] <b>x</b>");
  CHECK(parse_lyrics("[00:01.00]Held\n[00:04.00]").front().end == 4);
  CHECK_THROWS_WITH(parse_lyrics("[00:01.00]a\n[0o:02.00]b"), Catch::Contains("line 2"));
}

TEST_CASE("subtitles lose their own markup, and nothing else") {
  CHECK(summary("1\n00:00:01,000 --> 00:00:02,000\n<i>One</i> <3\n\n2\n00:01:00,500 --> "
                "00:01:02,000\n42\n") == "1 One <3|60.5 42");
  CHECK(summary("WEBVTT\n\nNOTE made here\n\nfirst\n00:01.000 --> 00:03.000 align:start\n<v "
                "Solo>Rock &amp; <00:02.000>roll\n") == "<1>Rock & <2>roll");
  CHECK_THROWS_WITH(parse_lyrics("1\n00:00:03,000 --> 00:00:02,000\nx"), Catch::Contains("line 2"));
}

TEST_CASE("Whisper's JSON is read with or without word times") {
  CHECK(
      summary(
          R"({"segments":[{"start":1,"end":3,"text":" One two"},{"start":4,"end":5,"text":" Three"}]})") ==
      "1 One two|4 Three");
  CHECK(summary(R"({"segments":[{"start":1,"end":3,"text":" One two","words":[
      {"word":" One","start":1,"end":1.5},{"word":" two","start":2,"end":3}]}]})") ==
        "<1>One <2>two");
  CHECK(
      summary(
          R"({"chunks":[{"text":" One","timestamp":[1,2]},{"text":" two","timestamp":[2,null]}]})") ==
      "<1>One <2>two");
  CHECK_THROWS_WITH(parse_lyrics(R"({"chords":[]})"), Catch::Contains("segments"));
}

TEST_CASE("words without times keep their stanzas, and other encodings are named") {
  CHECK(summary("\n[Verse]\nOne\n\n\nTwo\n\n") == "[Verse]|One||Two");
  CHECK_THROWS_WITH(parse_lyrics("a\ncaf\xE9"),
                    Catch::Contains("line 2") && Catch::Contains("UTF-8"));
  CHECK_THROWS_WITH(parse_lyrics(std::string_view("\xFF\xFE[\0", 4)), Catch::Contains("UTF-8"));
}

TEST_CASE("a chord stands over the syllable where it changes, and bars where nobody sings") {
  const Sheet sheet = sung("C F C G Am F C C G",
                           "[00:04.00]<00:04.00>Café <00:05.00>朝日 <00:05.60>a<00:06.00>gain "
                           "<00:07.00>and <00:08.00>on<00:09.80>");
  CHECK(formats::write_chart(sheet) ==
        "Song\nKey: C major   120 bpm   4/4\n\n"
        "0:00  1  | C            | F            |\n"
        "C          G        Am\n"
        "Café 朝日 again and on\n"
        "0:10  6  | F            | C            | C            | G            |\n");
  CHECK_THAT(formats::write_chordpro(sheet),
             Catch::Contains("\n[C]Café 朝日 a[G]gain and [Am]on\n"));
  CHECK_THAT(formats::write_json(sheet),
             Catch::Contains(R"({"time":6.0,"index":9,"label":"G:maj","name":"G"})"));
}

TEST_CASE("with only a line's time, its syllables are spread over its beats") {
  const Sheet sheet =
      sung("C G Am F",
           "[00:00.00]one two three four five six sun\n[00:04.00]one two three four five six sun");
  CHECK_THAT(formats::write_chordpro(sheet),
             Catch::Contains("[C]one two three four [G]five six sun\n[Am]one"));
}

TEST_CASE("a sheet with words keeps every word and every change of chord") {
  for (unsigned seed = 0; seed < 200; ++seed) {
    CAPTURE(seed);
    std::mt19937 random(seed);
    const auto upto = [&](double limit) {
      return std::uniform_real_distribution(0.05, limit)(random);
    };
    Song song = random_song(seed);
    std::string letters;
    for (double time = upto(10); time < song.end; time += upto(8)) {
      LyricLine& line = song.lyrics.emplace_back(LyricLine{time, {}, ""});
      for (unsigned word = random() % 8; word < 8; ++word, time += upto(1.5)) {
        const std::string text = word % 3 == 0 ? "melody" : "la";
        letters += text;
        line.text += text + " ";
        if (seed % 4 < 2) line.words.push_back({time, {}, text + " "});
      }
    }
    if (letters.empty()) continue;
    song.lyrics = tidied(song.lyrics);
    const Sheet sheet = arrange(song, {.unfold = true});

    std::string written;
    std::vector<music::Chord> wanted;
    std::vector<music::Chord> shown;
    const auto add = [&](std::vector<music::Chord>& chords, std::size_t index) {
      if (chords.empty() || chords.back() != sheet.chords[index].chord)
        chords.push_back(sheet.chords[index].chord);
    };
    for (const music::Bar& bar : sheet.bars) add(wanted, bar.chords[0].index);
    for (const SungSection& section : words_of(sheet)) {
      for (const auto& row : section.rows) {
        if (const auto* line = std::get_if<ChartLine>(&row)) {
          for (const ChartBar& bar : line->bars)
            add(shown, sheet.bars[bar.played[0]].chords[0].index);
          continue;
        }
        for (const Fragment& fragment : std::get<SungLine>(row).fragments) {
          if (fragment.chord) add(shown, *fragment.chord);
          written += fragment.text;
        }
      }
    }
    std::erase(written, ' ');
    REQUIRE(written == letters);
    REQUIRE(shown == wanted);
    const std::string json = formats::write_json(sheet);
    REQUIRE(formats::write_json(arrange(parse_song(json), {.unfold = true})) == json);
  }
}

TEST_CASE("words do not rename the sections of a saved song") {
  const Song saved = parse_song(R"({"format_version": 1,
      "chords": [{"start": 0, "end": 60, "label": "C:maj"}],
      "sections": [{"start": 0, "end": 20, "label": "A", "name": "Riff"},
                   {"start": 20, "end": 60, "label": "B"}]})");
  const Lyrics words{{30, {}, "The kettle on the stove has whistled since the morning"}};
  CHECK(with_lyrics(saved, words).sections[0].name == "Riff");
  Song found = saved;
  found.sections[0].edited = false;
  CHECK(with_lyrics(found, words).sections[0].name == "Intro");
}

TEST_CASE("a file's name is tidied into a title") {
  CHECK(title_from_name("music/Your_Mother_Should_Know.mp3") == "Your Mother Should Know");
  CHECK(title_from_name("03 - Blue  Moon.flac") == "Blue Moon");
  CHECK(title_from_name("07_Blue_Moon.flac") == "Blue Moon");
  CHECK(title_from_name("12. 1979.mp3") == "1979");
  CHECK(title_from_name("blue-moon.mp3") == "blue moon");
  for (const std::string kept :
       {"99 Luftballons", "Ob-La-Di", "1979", "007", "2024-05-01", "5.1 mix", "_"}) {
    CHECK(title_from_name(kept + ".wav") == kept);
  }
}

}  // namespace chordcl::test
