#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "chordcl/music/fingering.hpp"
#include "chordcl/text.hpp"
#include "formats/layout.hpp"
#include "formats/writers.hpp"

namespace chordcl::formats {
namespace {

/// ChordPro has no escape that every program knows, so its syntax gives way to look-alikes.
std::string chordpro_text(std::string_view text) {
  constexpr std::string_view kSyntax = "{}[]<>\\";
  constexpr std::string_view kLookAlikes = "()()()/";
  std::string safe = printable(text);
  for (char& c : safe) {
    if (const auto at = kSyntax.find(c); at != std::string_view::npos) c = kLookAlikes[at];
  }
  return safe;
}

std::string chordpro_definition(const std::string& name, const music::Chord& shape) {
  const music::Fingering fingering = music::fingering(shape, music::Fretted::Guitar);
  const int base = fingering.diagram_fret();
  std::string text = fmt::format("{{define: {} base-fret {} frets", name, base);
  for (const int fret : fingering.frets) {
    text += fret == music::Fingering::kMuted ? " x"
                                             : fmt::format(" {}", fret == 0 ? 0 : fret - base + 1);
  }
  return text + "}\n";
}

/// Programs know only the commonest chords. A numeral has no one shape.
std::string chordpro_definitions(const Sheet& sheet) {
  if (sheet.key && sheet.options.display.notation != music::Notation::Letters) return "";
  std::string text;
  std::set<std::string> defined;
  for (const auto& bar : sheet.bars) {
    for (const auto& placed : bar.chords) {
      const music::Chord chord = sheet.chords[placed.index].chord;
      const std::string name = sheet.name(chord, bar.middle());
      if (chord.is_none() || !defined.insert(name).second) continue;
      text += chordpro_definition(name, music::transposed(chord, -sheet.options.display.capo));
    }
  }
  return text;
}

/// Slashes stand in for lyrics, one a beat; without a pulse, times do.
std::string chordpro_line(const Sheet& sheet, const Line& line) {
  std::string text = sheet.song.rhythm ? "| " : "";
  for (const auto& bar : line.bars) {
    for (const auto& placed : bar.chords) {
      text += "[" + sheet.name(sheet.chords[placed.index].chord, bar.middle()) + "]";
      for (int beat = 0; beat < placed.beats; ++beat) {
        text += (sheet.song.rhythm ? "/" : clock_time(bar.start(), 1)) + "   ";
      }
    }
    if (sheet.song.rhythm) text += "| ";
  }
  return text.erase(text.find_last_not_of(' ') + 1) + "\n";
}

}  // namespace

std::string write_chordpro(const Sheet& sheet) {
  // Key, tempo and capo have their own directives only since ChordPro 5; comments work everywhere.
  std::string text =
      fmt::format("{{title: {}}}\n{{comment: {}}}\n{}\n", chordpro_text(sheet.song.title),
                  fmt::join(all_facts(sheet), ", "), chordpro_definitions(sheet));
  for (const Line& line : lines_of(sheet)) {
    if (line.new_key) text += fmt::format("{{comment: {}}}\n", key_change_text(sheet, line));
    text += chordpro_line(sheet, line);
  }
  return text;
}

}  // namespace chordcl::formats
