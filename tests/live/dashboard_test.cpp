#include "app/live/dashboard.hpp"

#include "app/live/big_letters.hpp"
#include "chordcl/music/naming.hpp"
#include "tests/live/frames.hpp"
#include "tests/support/workspace.hpp"

namespace chordcl::live {
namespace {

using test::contains;

std::string text_of(const Canvas& canvas, bool colour = false) {
  std::string text;
  for (int row = 0; row < canvas.size().rows; ++row) text += canvas.row(row, colour) + '\n';
  return text;
}

Status after_three_chords(const music::Display& display = {}) {
  Status status;
  status.display = display;
  for (const music::Chord& chord : {kC, kG, kAm}) {
    Frame frame = frame_of({{chord, 1}});
    frame.time = status.time + 2;
    frame.tuning_cents = -12;
    CHECK(status.update(frame, {chord, {}, 0.71, {{kC, 0.2}}}));
  }
  return status;
}

TEST_CASE("The display shows the notes, confidence, runner-up, history, level and tuning") {
  Status status = after_three_chords();
  status.meter(0.1F, 0.01);
  const std::string text = text_of(draw_dashboard(status, {80, 24}));
  INFO(text);
  for (const char* part : {"A  C  E", "71%", "or C 20%", "C   G   Am", "-20 dB", "-12 cents"}) {
    CHECK(contains(text, part));
  }
  for (const char* part : {"CLIP", "overruns", "\x1b"}) CHECK_FALSE(contains(text, part));
}

TEST_CASE("While one note sounds, the tuning line is that note's, however chords are transposed") {
  Status status = after_three_chords({.transpose = 2});
  Frame frame;
  frame.tuning_cents = -30;
  status.update(frame, {{}, 0, 0.9, {}}, Pitch{59, 40});
  CHECK(status.reading.note == 1);
  for (const int columns : {40, 80}) {
    const std::string text = text_of(draw_dashboard(status, {columns, 24}));
    INFO(text);
    for (const char* part : {"tuning B", "+40 cents"}) CHECK(contains(text, part));
  }
}

TEST_CASE("Clipping is marked for a while, and overruns for good") {
  Status status = after_three_chords();
  const Size size{GENERATE(40, 80, 200), 24};
  status.meter(1, 0.01);
  status.overruns = 3;
  CHECK(contains(text_of(draw_dashboard(status, size)), "CLIP"));
  status.time += 2;
  CHECK_FALSE(contains(text_of(draw_dashboard(status, size)), "CLIP"));
  CHECK(contains(text_of(draw_dashboard(status, size)), "overruns 3"));
}

TEST_CASE("A capo changes the shape that is shown, and a transposition the chord") {
  const Status behind_capo = after_three_chords({.capo = 2});
  CHECK(behind_capo.headline() == "Gm");
  CHECK(behind_capo.reading.chord == kAm);
  CHECK(contains(text_of(draw_dashboard(behind_capo, {80, 24})), "sounds Am"));
  const Status transposed = after_three_chords({.transpose = 2});
  CHECK(transposed.headline() == "Bm");
  CHECK(transposed.chroma[6] > transposed.chroma[0]);
}

TEST_CASE("An input's name cannot control the terminal") {
  Status status;
  status.input = "a\x1b[2Jb\n\xff";
  const std::string header = draw_dashboard(status, {80, 24}).row(0, false);
  CHECK(contains(header, "[2Jb"));
  CHECK(header.find_first_of("\x1b\n\xff") == std::string::npos);
}

TEST_CASE("The chord is shown in a terminal of any size") {
  const Status status = after_three_chords();
  for (const int columns : {2, 9, 20, 35, 36, 59, 76, 300}) {
    for (const int rows : {1, 2, 3, 7, 10, 14, 18, 28, 70}) {
      const std::string text = text_of(draw_dashboard(status, {columns, rows}));
      INFO(text);
      CHECK((contains(text, "█") || contains(text, "Am")));
    }
  }
}

TEST_CASE("Every name can be written large, in every notation") {
  using music::Notation;
  const Notation notation = GENERATE(Notation::Letters, Notation::Roman, Notation::Nashville);
  for (int root = 0; root < music::kPitchClasses; ++root) {
    for (int index = 0; index < music::kQualities; ++index) {
      const auto quality = static_cast<music::Quality>(index);
      const music::Chord chord{root, quality, music::intervals(quality)[root % 3]};
      const std::string name = music::chord_name(chord, music::Key{}, notation);
      Canvas canvas({80, 4});
      draw_big_letters(canvas, 0, 4, name, Ink::Plain);
      INFO(name);
      CHECK_FALSE(contains(text_of(canvas), name));
    }
  }
}

}  // namespace
}  // namespace chordcl::live
