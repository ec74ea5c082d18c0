#include "chordcl/edits.hpp"

#include <cmath>
#include <random>
#include <utility>

#include "chordcl/errors.hpp"
#include "chordcl/music/naming.hpp"
#include "chordcl/sheet.hpp"
#include "tests/music/progressions.hpp"
#include "tests/support/catch.hpp"

namespace chordcl::edit {
namespace {

using music::named;

/// A chord a bar at 120 bpm, as the model heard them. Sections have four bars.
Song song_to_edit(const std::string& names, const std::string& letters = "") {
  Song song;
  song.chords = music::progression(names);
  for (music::TimedChord& timed : song.chords) timed.confidence = 0.7;
  song.end = song.chords.back().end;
  song.rhythm = music::strict_rhythm(song.chords, 120, music::Metre::FourFour);
  for (const char letter : letters) {
    const double start = song.sections.empty() ? 0 : song.sections.back().end;
    song.sections.push_back({start, start + 8, std::string(1, letter)});
  }
  return song;
}

Song verse_chorus_verse() { return song_to_edit("C G Am F Dm G Em Am C G Am F", "ABA"); }

/// "C | G . Em . | Am": a dot for each further beat in a bar of several chords.
std::string written_bars(const Song& song) {
  const Sheet sheet = arrange(song);
  std::string text;
  for (const music::Bar& bar : sheet.bars) {
    if (!text.empty()) text += " |";
    for (const music::BarChord& placed : bar.chords) {
      text += " " + music::chord_name(sheet.chords[placed.index].chord);
      for (int beat = 1; bar.chords.size() > 1 && beat < placed.beats; ++beat) text += " .";
    }
  }
  return text.substr(1);
}

std::vector<music::Chord> written_beats(const Song& song) {
  const Sheet sheet = arrange(song);
  std::vector<music::Chord> beats;
  for (const music::Bar& bar : sheet.bars) {
    for (const music::BarChord& placed : bar.chords) {
      beats.insert(beats.end(), placed.beats, sheet.chords[placed.index].chord);
    }
  }
  return beats;
}

std::string beat_positions(const Song& song, std::size_t count) {
  std::string text;
  for (std::size_t i = 0; i < count; ++i) text += std::to_string(song.rhythm->beats.at(i).position);
  return text;
}

/// "A0 B8": each letter with its start.
std::string section_starts(const Song& song) {
  std::string text;
  for (const music::Section& section : song.sections) {
    text += " " + section.label + std::to_string(static_cast<int>(section.start));
  }
  return text.substr(1);
}

TEST_CASE("A chord is set in one place, or in all repeats") {
  CHECK(written_bars(set_chord(verse_chorus_verse(), 2, named("G7"), Scope::Here)) ==
        "C | G7 | Am | F | Dm | G | Em | Am | C | G | Am | F");
  CHECK(written_bars(set_chord(verse_chorus_verse(), 19, named("Em"), Scope::AllRepeats)) ==
        "C | G . Em . | Am | F | Dm | G | Em | Am | C | G . Em . | Am | F");
}

TEST_CASE("A loop's passes are repeats, without any sections") {
  CHECK(written_bars(set_chord(song_to_edit(music::repeated("Am F", 4)), 6, named("Dm"),
                               Scope::AllRepeats)) == "Am | Dm | Am | Dm | Am | Dm | Am | Dm");
}

TEST_CASE("A phrase repeats wherever it comes in like sections") {
  Song song = song_to_edit("E C G Am F C G Am F E", "AA");
  song.sections[0].end = song.sections[1].start = 10;
  song.sections[1].end = 20;
  CHECK(written_bars(set_chord(song, 6, named("A7"), Scope::AllRepeats)) ==
        "E | C | G | A7 | F | C | G | A7 | F | E");
  song.sections[1].label = "B";
  CHECK(written_bars(set_chord(song, 6, named("A7"), Scope::AllRepeats)) ==
        "E | C | G | A7 | F | C | G | Am | F | E");
}

TEST_CASE("Choosing the chord that stands there removes its doubt alone") {
  const Song song = set_chord(verse_chorus_verse(), 8, named("Dm"), Scope::Here);
  REQUIRE(song.chords.size() == 12);
  CHECK(song.chords[4].confidence == 1);
  CHECK(song.chords[5].confidence == 0.7);
}

TEST_CASE("Without a pulse a whole chord is replaced") {
  Song song = song_to_edit("C G Am");
  song.rhythm.reset();
  CHECK(written_bars(set_chord(song, 3.1, named("E"), Scope::AllRepeats)) == "C | E | Am");
  CHECK_THROWS_AS(move_change(song, 3, Direction::Later, Scope::Here), UsageError);
  CHECK_THROWS_AS(halve_tempo(song, 3), UsageError);
  CHECK_THROWS_AS(set_chord({}, 0, named("E"), Scope::Here), UsageError);
}

TEST_CASE("A correction changes its own beats and no others") {
  std::mt19937 random(5);
  Song song = song_to_edit(music::repeated("C G Am F", 4), "AAAA");
  for (int turn = 0; turn < 60; ++turn) {
    const std::size_t beat = random() % 64;
    const music::Chord chord{static_cast<int>(random() % 12), music::Quality::Min7};
    std::vector<music::Chord> expected = written_beats(song);
    const music::Chord old = expected[beat];
    for (auto i = beat; i / 4 == beat / 4 && expected[i] == old; ++i) expected[i] = chord;
    song = set_chord(song, 0.5 * static_cast<double>(beat), chord, Scope::Here);
    REQUIRE(written_beats(song) == expected);
    double end = 0;
    for (const auto& timed : song.chords) REQUIRE(timed.start == std::exchange(end, timed.end));
    REQUIRE(end == song.end);
  }
}

TEST_CASE("A beat's readings are those that were heard, and then the song's commonest chords") {
  Song song = song_to_edit("C G Am G");
  song.chords[2].alternatives = {{named("C6"), 0.2}};
  std::string offered;
  for (const auto& [chord, confidence] : readings_at(arrange(song, {{.transpose = 2}}), 5)) {
    offered += music::chord_name(chord) + (confidence > 0 ? "! " : " ");
  }
  CHECK(offered == "Bm! D6! A D ");
}

TEST_CASE("Mending a word keeps the lines' times") {
  Song song = verse_chorus_verse();
  song.lyrics = {{1, 3, "Row yuor boat"}, {4, 6, "Gently", {{4, 6, "Gently"}}}};
  const Lyrics typed{{{}, {}, "Row your boat"}, {}, {{}, {}, "Gently"}};
  CHECK(set_words(song, typed).lyrics == Lyrics{{1, 3, "Row your boat"}, song.lyrics[1]});
  CHECK_FALSE(is_timed(set_words(song, {typed[0]}).lyrics));
}

TEST_CASE("A change moves by a beat") {
  CHECK(written_bars(move_change(verse_chorus_verse(), 3, Direction::Earlier, Scope::AllRepeats)) ==
        "C . . G | G | Am | F | Dm | G | Em | Am | C . . G | G | Am | F");
  CHECK(written_bars(move_change(verse_chorus_verse(), 2, Direction::Later, Scope::Here)) ==
        "C | C G . . | Am | F | Dm | G | Em | Am | C | G | Am | F");
  CHECK_THROWS_AS(move_change(verse_chorus_verse(), 1, Direction::Later, Scope::Here), UsageError);
}

TEST_CASE("The key that a person sets spells the chords") {
  const Sheet sheet = arrange(set_key(song_to_edit("F# B C#"), music::parse_key("Db")));
  CHECK(sheet.name(sheet.chords[0].chord, 1) == "Gb");
}

TEST_CASE("Halving and doubling the tempo keep the chords and the sections in their places") {
  const Song half = halve_tempo(verse_chorus_verse(), 5);
  CHECK(half.rhythm->tempo == 60);
  CHECK(written_bars(half).starts_with("C . G . | Am . F . | Dm . G ."));
  CHECK(section_starts(half) == "A0 B8 A16");
  const Song back = double_tempo(half, 5);
  CHECK(back.rhythm->tempo == 120);
  CHECK(written_bars(back) == written_bars(verse_chorus_verse()));
  CHECK_THROWS_AS(double_tempo(double_tempo(back, 5), 5), UsageError);
}

TEST_CASE("A new metre counts the same beats anew") {
  const Song waltz = set_metre(verse_chorus_verse(), 0, music::Metre::ThreeFour);
  CHECK(waltz.rhythm->metre == music::Metre::ThreeFour);
  CHECK(beat_positions(waltz, 7) == "1231231");
  for (const auto& section : waltz.sections) CHECK(std::fmod(section.start, 1.5) == 0);
}

TEST_CASE("A bar starts where a person says, throughout or from there on") {
  CHECK(beat_positions(start_bar(verse_chorus_verse(), 3, Reach::Throughout), 11) == "34123412341");
  CHECK(beat_positions(start_bar(verse_chorus_verse(), 3, Reach::Onwards), 11) == "12341212341");
}

TEST_CASE("Sections are split and joined, here or in all repeats") {
  const Song song = verse_chorus_verse();
  CHECK(section_starts(split_section(song, 5, Scope::Here)) == "A0 C4 B8 A16");
  const Song split = split_section(song, 5, Scope::AllRepeats);
  CHECK(section_starts(split) == "A0 C4 B8 A16 C20");
  CHECK(join_section(split, 21, Scope::AllRepeats).sections == song.sections);
  CHECK(section_starts(join_section(split, 21, Scope::Here)) == "A0 C4 B8 A16");
  CHECK(section_starts(split_section(song_to_edit("C G Am F"), 4, Scope::Here)) == "A0 B4");
  CHECK_THROWS_AS(split_section(song, 8.5, Scope::Here), UsageError);
  CHECK_THROWS_AS(join_section(song, 2, Scope::Here), UsageError);
}

TEST_CASE("Only the sections that an edit changes count as edited") {
  const auto edited = [](const Song& song) {
    std::string marks;
    for (const music::Section& section : song.sections) marks += section.edited ? 'x' : '-';
    return marks;
  };
  const Song song = verse_chorus_verse();
  CHECK(edited(split_section(song, 5, Scope::Here)) == "xx--");
  CHECK(edited(join_section(song, 17, Scope::Here)) == "-x");
  CHECK(edited(rename_section(song, 1, "Verse", Scope::AllRepeats)) == "x-x");
}

TEST_CASE("A section that takes another's name takes its letter") {
  const Song song = rename_section(verse_chorus_verse(), 1, "Verse", Scope::AllRepeats);
  CHECK(song.sections[2].name == "Verse");
  CHECK(song.sections[1].name.empty());
  CHECK(section_starts(rename_section(song, 9, "Verse", Scope::Here)) == "A0 A8 A16");
  CHECK(rename_section(song, 17, "Outro", Scope::Here).sections[0].name == "Verse");
}

}  // namespace
}  // namespace chordcl::edit
