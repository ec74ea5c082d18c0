#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "chordcl/music/fingering.hpp"
#include "chordcl/music/naming.hpp"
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

/// With an equals sign, a section's label would be read as attributes.
std::string chordpro_label(std::string_view text) {
  std::string label = chordpro_text(text);
  std::ranges::replace(label, '=', '-');
  return label;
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

/// Programs know only the commonest chords. A numeral has no one shape, and is only declared.
std::string chordpro_definitions(const Sheet& sheet) {
  const bool has_numerals = sheet.key && sheet.options.display.notation != music::Notation::Letters;
  std::string text;
  std::set<std::string> defined;
  for (const auto& bar : sheet.bars) {
    for (const auto& placed : bar.chords) {
      const music::Chord chord = sheet.chords[placed.index].chord;
      const std::string name = sheet.name(chord, bar.middle());
      if (chord.is_none() || !defined.insert(name).second) continue;
      text += has_numerals ? "{define: " + name + "}\n"
                           : chordpro_definition(
                                 name, music::transposed(chord, -sheet.options.display.capo));
    }
  }
  return text;
}

std::string comment(const std::string& text) { return "{comment: " + text + "}\n"; }

/// A line that begins with # would be dropped as a remark.
std::string lyric_line(const std::string& line) {
  return (line.starts_with('#') ? " " : "") + line + "\n";
}

class ChordProSong {
 public:
  explicit ChordProSong(const Sheet& sheet) : sheet_(sheet) {}

  std::string write() {
    write_head();
    const Lyrics& lyrics = sheet_.song.lyrics;
    if (is_timed(lyrics)) {
      for (const SungSection& section : words_of(sheet_)) write_words(section);
      return std::move(text_);
    }
    for (const ChartSection& section : chart_of(sheet_)) write_bars(section);
    if (!lyrics.empty()) text_ += '\n';
    for (const LyricLine& line : lyrics) text_ += lyric_line(chordpro_text(line.text));
    return std::move(text_);
  }

 private:
  void write_head() {
    const Song& song = sheet_.song;
    const music::Display& display = sheet_.options.display;
    const auto directive = [&](const char* name, const auto& value) {
      text_ += fmt::format("{{{}: {}}}\n", name, value);
    };
    directive("title", chordpro_text(song.title));
    if (!song.artist.empty()) directive("artist", chordpro_text(song.artist));
    // That of the shapes: programs add the capo to it.
    if (sheet_.key)
      directive("key", music::shown_name(music::tonic_chord(*sheet_.key), sheet_.key,
                                         {.capo = display.capo}));
    if (display.capo != 0) directive("capo", display.capo);
    if (song.rhythm) {
      directive("tempo", std::lround(song.rhythm->tempo));
      directive("time", metre_name(song.rhythm->metre));
    }
    // Few programs print those.
    text_ += comment(fmt::format("{}", fmt::join(all_facts(sheet_), ", ")));
    if (const auto order = order_of_sections(sheet_); !order.empty()) {
      text_ += comment(chordpro_text(fmt::format("{}", fmt::join(order, ", "))));
    }
    text_ += chordpro_definitions(sheet_);
  }

  [[nodiscard]] std::string name(const music::Bar& bar, const music::BarChord& placed) const {
    return sheet_.name(sheet_.chords[placed.index].chord, bar.middle());
  }

  /// In a grid each beat is a cell; among words, chords are in brackets, which every program reads.
  [[nodiscard]] std::string cells(const ChartBar& written, bool in_grid) const {
    const music::Bar& bar = sheet_.bars[written.played.front()];
    std::string text;
    if (!in_grid && !written.ending.empty()) text += written.ending + " ";
    if (!in_grid && !written.signature.empty()) text += "(" + written.signature + ") ";
    for (const music::BarChord& placed : bar.chords) {
      text += in_grid ? name(bar, placed) + " " : "[" + name(bar, placed) + "]/   ";
      for (int beat = 1; beat < placed.beats; ++beat) text += in_grid ? ". " : "/   ";
    }
    return text;
  }

  [[nodiscard]] std::string bar_line(const ChartLine& line, bool in_grid) const {
    std::string text;
    std::string margin;
    for (const ChartBar& bar : line.bars) {
      const bool has_volta = in_grid && !bar.ending.empty();
      text += bar.opens_repeat ? "|: " : has_volta ? fmt::format("|{} ", bar.first_pass) : "| ";
      text += cells(bar, in_grid);
      if (in_grid && !bar.signature.empty()) margin += " " + bar.signature;
    }
    const ChartBar& last = line.bars.back();
    text += last.repeats > 0 ? ":|" : "|";
    const int times = last.first_pass == 0 ? last.repeats : last.last_pass - last.first_pass + 1;
    if (last.repeats > 0 && times > 1) text += fmt::format(" x{}", times);
    return text + margin + "\n";
  }

  [[nodiscard]] std::string timed_line(const ChartLine& line) const {
    std::vector<std::string> chords;
    for (const ChartBar& written : line.bars) {
      const music::Bar& bar = sheet_.bars[written.played.front()];
      chords.push_back("[" + name(bar, bar.chords.front()) + "]" + clock_time(bar.start(), 1));
    }
    return fmt::format("{}\n", fmt::join(chords, "   "));
  }

  [[nodiscard]] std::string key_note(const ChartLine& line) const {
    return line.new_key ? comment(key_change_text(sheet_, line.new_key)) : "";
  }

  void write_notes(const Heading& heading) {
    text_ += '\n';
    for (const std::string& note : heading_notes(sheet_, heading)) text_ += comment(note);
  }

  void write_bars(const ChartSection& section) {
    write_notes(section.heading);
    const std::string reference = section.reference.empty() ? "" : " (" + section.reference + ")";
    if (!section.heading.title.empty())
      text_ += comment(chordpro_text(section.heading.title + reference));
    if (section.lines.empty()) return;
    if (!sheet_.song.rhythm) {
      for (const ChartLine& line : section.lines) text_ += key_note(line) + timed_line(line);
      return;
    }
    int beats = 0;
    for (std::size_t bar = section.heading.first_bar; bar < section.heading.end_bar; ++bar) {
      beats = std::max(beats, sheet_.written_beats(bar));
    }
    text_ += fmt::format("{{start_of_grid: 0+{}x{}+2}}\n", kBarsPerLine, beats);
    for (const ChartLine& line : section.lines) text_ += key_note(line) + bar_line(line, true);
    text_ += "{end_of_grid}\n";
  }

  void write_words(const SungSection& section) {
    const Heading& heading = section.heading;
    const std::string kind = lower_case(heading.name);
    const std::string environment = kind == "chorus" || kind == "bridge" ? kind : "verse";
    write_notes(heading);
    if (!heading.title.empty())
      text_ += fmt::format("{{start_of_{}: {}}}\n", environment, chordpro_label(heading.title));
    for (const auto& row : section.rows) {
      if (const auto* line = std::get_if<ChartLine>(&row)) {
        text_ +=
            key_note(*line) + (sheet_.song.rhythm ? bar_line(*line, false) : timed_line(*line));
        continue;
      }
      std::string words;
      for (const auto& [chord, time, text] : std::get<SungLine>(row).fragments) {
        if (chord) words += "[" + sheet_.name(sheet_.chords[*chord].chord, time) + "]";
        words += chordpro_text(text);
      }
      text_ += lyric_line(std::string(trimmed(words)));
    }
    if (!heading.title.empty()) text_ += "{end_of_" + environment + "}\n";
  }

  const Sheet& sheet_;
  std::string text_;
};

}  // namespace

std::string write_chordpro(const Sheet& sheet) { return ChordProSong(sheet).write(); }

std::string write_chordpro_book(std::span<const Sheet> sheets, std::string_view title) {
  std::string text = "{title: " + chordpro_text(title) + "}\n{start_of_tab}\n";
  for (const std::string& line : book_index(sheets)) text += chordpro_text(line) + "\n";
  text += "{end_of_tab}\n";
  for (const Sheet& sheet : sheets) text += "\n{new_song}\n" + write_chordpro(sheet);
  return text;
}

}  // namespace chordcl::formats
