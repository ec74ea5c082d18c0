#include "formats/page_figures.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "chordcl/music/fingering.hpp"
#include "chordcl/music/spelling.hpp"

namespace chordcl {
namespace {

std::string fretboard(const music::Fingering& shape) {
  constexpr int kRows = 4;
  const auto& [frets, fingers] = shape;
  const int strings = static_cast<int>(frets.size());
  const int gap = strings > 4 ? 12 : 16;
  const int width = gap * (strings - 1);
  const int top = shape.diagram_fret();
  const auto x = [&](std::ptrdiff_t string) { return 48 - width / 2 + gap * string; };
  const auto y = [](int row) { return 14 + 18 * row; };

  std::string label;
  std::string wires;
  std::string marks = top == 1 ? fmt::format(R"(<path d="M{} 12h{}v3h-{}z"/>)", x(0), width, width)
                               : fmt::format(R"(<text x="{}" y="26">{}</text>)", x(0) - 12, top);
  for (int row = 0; row <= kRows; ++row) wires += fmt::format("M{} {}h{}", x(0), y(row), width);
  for (int string = 0; string < strings; ++string) {
    const int fret = frets[string];
    label += fret == music::Fingering::kMuted ? " x" : fmt::format(" {}", fret);
    wires += fmt::format("M{} {}V{}", x(string), y(0), y(kRows));
    if (fret == music::Fingering::kMuted) {
      wires += fmt::format("M{} 3l6 6m0-6l-6 6", x(string) - 3);
    } else if (fret == 0) {
      wires += fmt::format("M{} 3a3 3 0 1 0 .01 0", x(string));
    } else if (std::ranges::find(fingers, fingers[string]) == fingers.begin() + string) {
      // A dot, drawn out to a barre where the finger covers further strings.
      const auto last = std::find(fingers.rbegin(), fingers.rend(), fingers[string]);
      const auto reach = x(fingers.rend() - last - 1) - x(string);
      const int middle = y(fret - top) + 9;
      marks += fmt::format(
          R"(<path class="dot" d="M{} {}h{}"/><text class="finger" x="{}" y="{}">{}</text>)",
          x(string), middle, reach, x(string) + reach / 2, middle + 3, fingers[string]);
    }
  }
  return fmt::format(R"(<svg class="frets" viewBox="0 0 96 90" role="img" aria-label="Frets{}">)"
                     R"(<path class="wire" d="{}"/>{}</svg>)",
                     label, wires, marks);
}

/// `pressed` holds MIDI notes.
std::string keyboard(const std::vector<int>& pressed) {
  const int lowest = std::min(41, pressed.front() - music::pitch_class(pressed.front() - 5));
  const int highest = std::max(71, pressed.back() + 1);
  std::string whites;
  std::string blacks;
  std::string dots;
  int x = 1;
  for (int note = lowest; note <= highest; ++note) {
    const bool is_black = music::PitchSet(0b010101001010)[music::pitch_class(note)];
    if (std::ranges::find(pressed, note) != pressed.end()) {
      dots += fmt::format(R"(<circle cx="{}" cy="{}" r="4"/>)", is_black ? x : x + 5,
                          is_black ? 26 : 43);
    }
    if (is_black) {
      blacks += fmt::format("M{} 4h6v28h-6z", x - 3);
    } else {
      whites += fmt::format("M{} 4h10v46h-10z", x);
      x += 10;
    }
  }
  return fmt::format(R"(<svg class="keys" viewBox="0 0 {} 54" role="img" aria-label="Piano keys">)"
                     R"(<path class="white" d="{}"/><path class="black" d="{}"/>{}</svg>)",
                     x + 1, whites, blacks, dots);
}

}  // namespace

std::string formats::name_markup(const music::Chord& chord, std::optional<music::Key> key,
                                 const music::Display& display) {
  std::string name = music::shown_name(chord, key, display);
  if (chord.is_none()) return name;
  // The root is a letter and its accidentals, or accidentals and a numeral.
  const std::size_t first = name.find_first_not_of("#b");
  const bool is_letter = name[first] >= 'A' && name[first] <= 'G';
  const bool is_digit = name[first] >= '1' && name[first] <= '7';
  const std::size_t quality =
      is_digit ? first + 1 : name.find_first_not_of(is_letter ? "#b" : "IViv", first + 1);
  const std::size_t bass = chord.bass == 0 ? name.size() : name.rfind('/');
  if (quality >= bass) return name;
  return name.insert(bass, "</small>").insert(quality, "<small>");
}

std::string formats::diagram_markup(const music::Chord& shape, std::optional<music::Key> key,
                                    Instrument instrument) {
  if (shape.is_none()) return "";
  const auto fretted =
      instrument == Instrument::Guitar ? music::Fretted::Guitar : music::Fretted::Ukulele;
  return fmt::format("{}<p>{}</p>",
                     instrument == Instrument::Piano ? keyboard(music::piano_voicing(shape))
                                                     : fretboard(music::fingering(shape, fretted)),
                     fmt::join(music::note_names(shape, key), " "));
}

std::string figure_markup(const music::Chord& chord, std::optional<music::Key> key,
                          const music::Display& display, Instrument instrument) {
  return fmt::format(R"(<figcaption class="name">{}</figcaption>{})",
                     formats::name_markup(chord, key, display),
                     formats::diagram_markup(music::transposed(chord, -display.capo),
                                             music::transposed(key, -display.capo), instrument));
}

}  // namespace chordcl
