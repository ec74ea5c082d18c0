#include "formats/layout.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "chordcl/music/naming.hpp"

namespace chordcl::formats {

std::vector<Line> lines_of(const Sheet& sheet) {
  std::vector<Line> lines;
  std::optional<music::Key> key = sheet.key;
  bool after_pickup = false;
  for (const music::Bar& bar : sheet.bars) {
    const auto previous_key = std::exchange(key, music::key_at(sheet.keys, bar.middle()));
    if (lines.empty() || after_pickup || key != previous_key ||
        lines.back().bars.size() == kBarsPerLine) {
      after_pickup = is_pickup(sheet, bar);
      lines.push_back({{&bar, 1}, key != previous_key ? key : std::nullopt});
    } else {
      lines.back().bars = {lines.back().bars.data(), lines.back().bars.size() + 1};
    }
  }
  return lines;
}

bool is_pickup(const Sheet& sheet, const music::Bar& bar) {
  return &bar != &sheet.bars.back() && bar.beats() < written_beats(sheet, bar);
}

int written_beats(const Sheet& sheet, const music::Bar& bar) {
  const bool outer = &bar == &sheet.bars.front() || &bar == &sheet.bars.back();
  return std::max(bar.beats(),
                  outer && sheet.song.rhythm ? beats_per_bar(sheet.song.rhythm->metre) : 0);
}

bool is_doubtful(const music::TimedChord& timed) { return timed.doubtful(); }

std::string key_text(std::optional<music::Key> key) {
  return "Key: " + (key ? music::key_name(*key) : "unclear");
}

std::string capo_text(std::optional<music::Key> key, int capo) {
  if (capo == 0) return "";
  if (!key) return fmt::format("Capo {}", capo);
  return fmt::format("Capo {}: {} shapes", capo,
                     music::shown_name(music::tonic_chord(*key), key, {.capo = capo}));
}

std::string key_change_text(const Sheet& sheet, const Line& line) {
  const std::string capo = capo_text(line.new_key, sheet.options.display.capo);
  return key_text(line.new_key) + (capo.empty() ? "" : ", " + capo);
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

}  // namespace chordcl::formats
