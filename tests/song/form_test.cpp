#include <random>

#include "chordcl/describe.hpp"
#include "chordcl/edits.hpp"
#include "song/evidence.hpp"
#include "song/form/letters.hpp"
#include "song/form/names.hpp"
#include "song/interpret.hpp"
#include "tests/music/progressions.hpp"
#include "tests/song/training_outputs.hpp"
#include "tests/support/catch.hpp"

namespace chordcl::song {
namespace {

using music::repeated;

const std::string kIntro = "C Csus4 C Csus4 ";
const std::string kVerse = "C Em Am Em Dm Am Dm G ";
const std::string kChorus = "F G C Am F G C C ";
const std::string kBridge = "Ab Bb Eb Cm Ab Fm G7 G7 ";
const std::string kPopSong = kIntro + kVerse + kChorus + kVerse + kChorus + kBridge + kChorus;
const std::string kPopForm = "A4 B8 C8 B8 C8 D8 C8 ";

/// A bar of two seconds for each chord.
Song with_form(const std::string& chords, std::shared_ptr<Evidence> evidence = nullptr) {
  Song song;
  song.chords = music::progression(chords);
  song.end = song.chords.back().end;
  song.rhythm = music::strict_rhythm(song.chords, 120, music::Metre::FourFour);
  song.evidence = std::move(evidence);
  find_keys(song);
  find_sections(song);
  return song;
}

/// Each section's letter and bars.
std::string outline(const Song& song) {
  std::string text;
  for (const music::Section& section : song.sections) {
    text += section.label + std::to_string(std::lround((section.end - section.start) / 2)) + " ";
  }
  return text;
}

std::string names_of(const Song& song) {
  std::string text;
  for (const music::Section& section : song.sections) {
    text += (section.name.empty() ? "-" : section.name) + " ";
  }
  return text;
}

/// Unnamed sections of 16 s with those letters, and the words of each in two lines.
Song sung(std::string_view letters, const std::vector<std::string>& words) {
  Song song;
  for (std::size_t i = 0; i < letters.size(); ++i) {
    const double start = 16. * static_cast<double>(i);
    song.sections.push_back({start, start + 16, std::string(1, letters[i])});
    if (words[i].empty()) continue;
    // The first line is a pickup, and the break between the lines moves.
    song.lyrics.push_back({start - 1, {}, words[i].substr(0, 15 + i)});
    song.lyrics.push_back({start + 7, {}, words[i].substr(15 + i)});
  }
  return song;
}

std::string names_by_words(Song song) {
  name_sections_by_words(song);
  return names_of(song);
}

const std::string kFirstWords = "The kettle on the stove has whistled since the morning";
const std::string kSecondWords = "A paper boat is sailing down the gutter to the harbour";
const std::string kLeadIn = "And every time I think that I could maybe stay a while";
const std::string kRefrain = "Carry me home, carry me over the water tonight";

}  // namespace

TEST_CASE("the form networks give what the training code gave") {
  const tensors::Tensors expected = training_outputs("form_outputs");
  const auto given = [&](const char* name) { return matrix_of(expected.at(name)); };
  const tensors::Tensors& weights = form::shipped_weights();
  const form::BarScores scores =
      form::score_bars(weights, {given("cues"), given("links"), given("link_weights")});
  CHECK(largest_difference(scores.starts.values, given("starts").values) < 2e-3);
  CHECK(largest_difference(scores.ends.values, given("ends").values) < 2e-3);
  CHECK(largest_difference(scores.names.values, given("names").values) < 1e-3);
  for (const std::string name : {"pairs", "names"}) {
    const form::Matrix logits =
        form::perceptron(weights, name, matrix_of(expected.at(name + ".in")));
    CHECK(largest_difference(logits.values, expected.at(name + ".out").values) < 1e-3);
  }
}

TEST_CASE("a pop song's chords give its form and its names") {
  const Song song = with_form(kPopSong);
  CHECK(outline(song) == kPopForm);
  CHECK(names_of(song) == "Intro Verse Chorus Verse Chorus Bridge Chorus ");
}

TEST_CASE("a chorus keeps its letter in a new key") {
  CHECK(outline(with_form(kPopSong + "G A D Bm G A D D")) == kPopForm + "C8 ");
}

TEST_CASE("the intro's riff is named when it returns, unless it is also sung") {
  using enum form::Name;
  using Names = std::vector<form::Name>;
  const auto completed = [](Names names, const std::vector<int>& groups) {
    std::vector<form::Stretch> sections;
    for (int bar = 0; sections.size() < names.size(); bar += 4) sections.push_back({bar, bar + 4});
    form::name_returns_of_intro(names, sections, groups);
    return names;
  };
  const Names names{Intro, Verse, Chorus, Unnamed, Verse, Unnamed};
  CHECK(completed(names, {0, 1, 2, 0, 1, 0}) ==
        Names{Intro, Verse, Chorus, Interlude, Verse, Outro});
  CHECK(completed(names, {0, 0, 1, 0, 0, 0}) == names);
  CHECK(completed(names, {0, 1, 2, 3, 1, 3}) == names);
}

TEST_CASE("a blues is cut into its turns") {
  CHECK(outline(with_form(repeated("A7 A7 A7 A7 D7 D7 A7 A7 E7 D7 A7 E7", 5))) ==
        repeated("A12", 5));
}

TEST_CASE("the sound parts sections that have the same chords") {
  auto evidence = std::make_shared<Evidence>();
  evidence->onsets.period = 0.025;
  const std::string loop = repeated("Am F C G", 15);
  for (const music::TimedChord& timed : music::progression(loop)) {
    Chroma notes{};
    Chroma bass{};
    for (int note = 0; note < 12; ++note) notes[note] = pitch_classes(timed.chord)[note] ? 1 : 0;
    bass[timed.chord.root] = 1;
    while (evidence->notes.frames() * Frames::kPeriod < timed.end) {
      evidence->notes.add(notes);
      evidence->bass.add(bass);
    }
    // Twelve bars of soft quarter notes, then eight of loud eighths.
    const bool loud = std::lround(timed.start / 2) % 20 >= 12;
    for (int frame = 0; frame < 80; ++frame) {
      music::Onsets::Frame strengths;
      strengths.fill((loud ? 2.F : 1.F) * (frame % (loud ? 10 : 20) == 0 ? 1 : 0.05F));
      evidence->onsets.add(strengths);
    }
  }
  // The first bars may well be an intro.
  CHECK(outline(with_form(loop, evidence)).ends_with("B8 A12 B8 A12 B8 "));
}

TEST_CASE("a few bars are one section, an excerpt has no names, and free time has no form") {
  CHECK(outline(with_form("C F G C")) == "A4 ");
  const Song excerpt = with_form(kVerse + kChorus + kVerse);
  CHECK(excerpt.sections.size() > 1);
  CHECK(names_of(excerpt) == repeated("-", static_cast<int>(excerpt.sections.size())));
  Song song = with_form(kPopSong);
  song.rhythm.reset();
  find_sections(song);
  CHECK(song.sections.empty());
}

TEST_CASE("each song of a recording has its own sections") {
  Song song = with_form(kPopSong + kPopSong);
  song.rhythm->pulses = {{0, 103.5, 120}, {104, 207.5, 120}};
  find_sections(song);
  CHECK(outline(song) == kPopForm + "E4 F8 G8 F8 G8 H8 G8 ");
}

TEST_CASE("sections cover any bars, and only the first may be one bar long") {
  std::mt19937 random(14);
  const std::vector<std::string> parts{kVerse, kChorus, kBridge, kIntro, "F ", "N N G ", "E7 "};
  for (const int count : {1, 2, 3, 4, 5, 7, 10, 15, 25, 40, 200}) {
    std::string chords;
    for (int part = 0; part < count; ++part) chords += parts[random() % parts.size()];
    INFO(chords);
    const Song song = with_form(chords);
    const auto bars = music::lay_into_bars(song.chords, *song.rhythm);
    double time = bars.front().start();
    for (const music::Section& section : song.sections) {
      CHECK(section.start == time);
      CHECK(section.end - section.start > (time == bars.front().start() ? 1.9 : 3.9));
      CHECK(std::ranges::binary_search(bars, section.end, {}, &music::Bar::end));
      time = section.end;
    }
    CHECK(time == bars.back().end());
  }
}

TEST_CASE("letters go on after Z") {
  CHECK(form::letter_of(25) + form::letter_of(26) + form::letter_of(53) == "ZAABB");
}

TEST_CASE("words that return are the chorus, even over the verse's music") {
  const std::vector<std::string> words{"", kFirstWords, kRefrain, kSecondWords,
                                       "CARRY me home! Carry me over the water (oh) tonight"};
  CHECK(names_by_words(sung("ABCBC", words)) == "Intro Verse Chorus Verse Chorus ");
  CHECK(names_by_words(sung("AAAAA", words)) == "Intro Verse Chorus Verse Chorus ");
}

TEST_CASE("neither a lead-in nor a returning first verse is taken for the chorus") {
  CHECK(names_by_words(sung("ABCABC", {kFirstWords, kLeadIn, kRefrain, kSecondWords, kLeadIn,
                                       kRefrain})) == "Verse - Chorus Verse - Chorus ");
  CHECK(names_by_words(sung("AAA", {kFirstWords, kSecondWords, kFirstWords})) == "- - - ");
}

TEST_CASE(
    "sections without words are a solo, an interlude or the outro, if the words are all there") {
  CHECK(names_by_words(sung("ABCABD", {kFirstWords, kRefrain, "", "", kRefrain, ""})) ==
        "- Chorus Interlude Solo Chorus Outro ");
  CHECK(names_by_words(sung("ABA", {kFirstWords, "", ""})) == "- - - ");
}

TEST_CASE("words leave edited sections alone, and count only with times") {
  Song song = sung("ABAB", {kFirstWords, kRefrain, kSecondWords, kRefrain});
  song.sections[0].name = "Chorus";
  song.sections[3].name = "Tag";
  song.sections[3].edited = true;
  CHECK(names_by_words(song) == "Verse Chorus Verse Tag ");
  for (LyricLine& line : song.lyrics) line.start.reset();
  CHECK(names_by_words(song) == "Chorus - - Tag ");
}

TEST_CASE("words name the sections when they are added or corrected, and after a new analysis") {
  const Lyrics words = sung("AAAA", {kFirstWords, kRefrain, kSecondWords, kRefrain}).lyrics;
  const Song plain = with_form(kChorus + kVerse + kChorus + kVerse);
  REQUIRE(outline(plain) == "A8 B8 A8 B8 ");
  const std::string wanted = "Verse Chorus Verse Chorus ";
  REQUIRE(names_of(plain) != wanted);
  Song song = with_lyrics(plain, words);
  CHECK(names_of(song) == wanted);
  find_sections(song);
  CHECK(names_of(song) == wanted);

  song.sections = plain.sections;
  Lyrics typed = words;
  for (LyricLine& line : typed) line.start.reset();
  song = edit::set_words(song, typed);
  CHECK(names_of(song) == wanted);
  song = edit::rename_section(song, 17, "Hook", edit::Scope::AllRepeats);
  CHECK(names_of(edit::set_words(song, words)) == "Verse Hook Verse Hook ");
}

}  // namespace chordcl::song
