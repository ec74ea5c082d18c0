#include "formats/layout.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "chordcl/music/naming.hpp"
#include "chordcl/text.hpp"

namespace chordcl::formats {

std::string key_text(std::optional<music::Key> key) {
  return "Key: " + (key ? music::key_name(*key) : "unclear");
}

std::string capo_text(std::optional<music::Key> key, int capo) {
  if (capo == 0) return "";
  if (!key) return fmt::format("Capo {}", capo);
  return fmt::format("Capo {}: {} shapes", capo,
                     music::shown_name(music::tonic_chord(*key), key, {.capo = capo}));
}

std::string key_change_text(const Sheet& sheet, std::optional<music::Key> key) {
  const std::string capo = capo_text(key, sheet.options.display.capo);
  return key_text(key) + (capo.empty() ? "" : ", " + capo);
}

std::vector<std::string> heading_notes(const Sheet& sheet, const Heading& heading) {
  std::vector<std::string> notes;
  if (heading.new_key) notes.push_back(key_change_text(sheet, heading.new_key));
  if (const auto& pulse = heading.new_pulse) {
    notes.push_back(fmt::format("{:.0f} bpm, {}", pulse->tempo, metre_name(pulse->metre)));
  }
  return notes;
}

std::string pulse_text(const Sheet& sheet) {
  return sheet.song.options.bars ? "No steady pulse: timed chords" : "Timed chords";
}

std::vector<std::string> recording_facts(const Sheet& sheet) {
  std::vector<std::string> facts{pulse_text(sheet)};
  if (sheet.song.rhythm) {
    facts = {fmt::format("{:.0f} bpm", sheet.song.rhythm->tempo),
             metre_name(sheet.song.rhythm->metre)};
  }
  if (sheet.song.was_heard()) {
    facts.push_back(fmt::format("A = {:.0f} Hz", sheet.song.tuning_hz));
  }
  if (const auto other = sheet.song.other_tuning_hz) {
    facts.push_back(fmt::format("Or a semitone {} at A = {:.0f} Hz",
                                *other < sheet.song.tuning_hz ? "higher" : "lower", *other));
  }
  return facts;
}

std::vector<std::string> all_facts(const Sheet& sheet) {
  const music::Display& display = sheet.options.display;
  std::vector<std::string> facts{key_text(sheet.key)};
  if (display.transpose != 0) facts.push_back(fmt::format("Transposed {:+}", display.transpose));
  if (display.capo != 0) facts.push_back(capo_text(sheet.key, display.capo));
  for (auto& fact : recording_facts(sheet)) facts.push_back(std::move(fact));
  return facts;
}

std::vector<std::string> book_index(std::span<const Sheet> sheets) {
  std::vector<std::array<std::string, 5>> rows;
  double total = 0;
  for (const Sheet& sheet : sheets) {
    const Song& song = sheet.song;
    const int capo = sheet.options.display.capo;
    total += song.end - song.start;
    rows.push_back({std::to_string(rows.size() + 1), printable(song.title),
                    (sheet.key ? music::key_name(*sheet.key) : "") +
                        (capo == 0 ? "" : fmt::format(" (capo {})", capo)),
                    song.rhythm ? fmt::format("{:.0f} bpm", song.rhythm->tempo) : "",
                    clock_time(song.end - song.start)});
  }
  rows.push_back({"", "In all", "", "", clock_time(total)});

  std::vector<std::string> lines(rows.size());
  for (std::size_t column = 0; column < rows.front().size(); ++column) {
    int widest = 0;
    for (const auto& row : rows) widest = std::max(widest, display_width(row[column]));
    const bool is_number = column == 0 || column > 2;
    for (std::size_t row = 0; row < rows.size(); ++row) {
      const std::string& cell = rows[row][column];
      const std::string blanks(widest - display_width(cell), ' ');
      lines[row] += (column == 0 ? "" : "  ") + (is_number ? blanks + cell : cell + blanks);
    }
  }
  return lines;
}

}  // namespace chordcl::formats
