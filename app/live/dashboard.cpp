#include "live/dashboard.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

#include "chordcl/music/naming.hpp"
#include "chordcl/music/spelling.hpp"
#include "chordcl/text.hpp"
#include "live/big_letters.hpp"

namespace chordcl::live {
namespace {

constexpr double kDoubtfulBelow = 0.35;
constexpr double kQuietestDecibels = -60;
constexpr double kInTuneCents = 10;
constexpr double kInTuneStringCents = 3;

std::string repeated(std::string_view text, long count) {
  std::string result;
  for (long i = 0; i < count; ++i) result += text;
  return result;
}

void append(Line& line, const Line& more) { line.insert(line.end(), more.begin(), more.end()); }

Line gauge(double share, int width, Ink ink) {
  const long filled = std::lround(std::clamp(share, 0.0, 1.0) * width);
  return {{repeated("■", filled), ink}, {repeated("·", width - filled), Ink::Faint}};
}

Ink headline_ink(const Reading& reading) {
  if (reading.note) return Ink::Note;
  if (reading.chord.is_none()) return Ink::Faint;
  return reading.confidence < kDoubtfulBelow ? Ink::Doubt : Ink::Chord;
}

void draw_header(Canvas& canvas, const Status& status) {
  canvas.put(1, 0, {{"chordcl  ", Ink::Strong}, {printable(status.input), Ink::Faint}});
  std::string facts;
  if (status.key) facts += "   " + music::key_name(*status.key);
  if (status.display.transpose != 0) {
    facts += fmt::format("   transposed {:+}", status.display.transpose);
  }
  if (status.display.capo != 0) facts += fmt::format("   capo {}", status.display.capo);
  Line line{{facts + "   " + clock_time(status.time)}};
  line.push_back({canvas.size().columns >= 60 ? "   q quits " : " ", Ink::Faint});
  canvas.put(canvas.size().columns - width_of(line), 0, line);
}

Line notes_line(const Status& status) {
  const Reading& reading = status.reading;
  if (reading.note) return {{"single note", Ink::Note}};
  if (reading.chord.is_none()) return {{"no chord", Ink::Faint}};
  const auto notes = music::note_names(reading.chord, status.key);
  Line line{{fmt::to_string(fmt::join(notes, "  ")), Ink::Strong}};
  const std::string letters = music::chord_name(reading.chord, status.key);
  if (letters != status.headline()) line.insert(line.begin(), {"sounds " + letters + ":  "});
  return line;
}

/// Of constant width, so that nothing jumps.
Line confidence_line(const Status& status, int columns) {
  const Reading& reading = status.reading;
  if (reading.chord.is_none() && !reading.note) return {};
  Line line;
  if (columns >= 60) {
    line.push_back({"confidence ", Ink::Faint});
    append(line, gauge(reading.confidence, 10, headline_ink(reading)));
  }
  line.push_back({fmt::format("{:4.0f}%", 100 * reading.confidence)});
  std::string second;
  if (reading.runner_up) {
    second = fmt::format("or {} {:.0f}%", status.name(reading.runner_up->chord),
                         100 * reading.runner_up->confidence);
  }
  line.push_back({fmt::format("    {:<{}}", second, columns >= 60 ? 16 : 10), Ink::Faint});
  return line;
}

/// The bars stand on row `labels`.
void draw_chroma(Canvas& canvas, int labels, int height, const Status& status) {
  constexpr std::array kEighths{" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
  const Reading& reading = status.reading;
  music::PitchSet played = music::pitch_classes(reading.chord);
  if (reading.note) played.set(*reading.note);
  const int step = std::min(canvas.size().columns / music::kPitchClasses, 8);
  const int width = step - 1 - step / 5;
  const int margin = (canvas.size().columns - step * music::kPitchClasses + step - width) / 2;
  for (int pitch = 0; pitch < music::kPitchClasses; ++pitch) {
    const int left = margin + pitch * step;
    const long eighths = std::max(std::lround(status.chroma[pitch] * 8.0 * height), 1L);
    for (int row = 0; row < height; ++row) {
      canvas.put(left, labels - 1 - row,
                 repeated(kEighths.at(std::clamp(eighths - 8 * row, 0L, 8L)), width),
                 played[pitch] ? headline_ink(reading) : Ink::Faint);
    }
    canvas.put(left + (width - 1) / 2, labels, music::spell_note(pitch, status.key).name(),
               played[pitch] ? Ink::Strong : Ink::Faint);
  }
}

/// The newest chord is on the right, and old ones leave on the left.
void draw_recent(Canvas& canvas, int row, const Status& status) {
  const Line title{{" recent  ", Ink::Faint}};
  canvas.put(0, row, title);
  int right = canvas.size().columns - 1;
  for (auto played = status.recent.rbegin(); played != status.recent.rend(); ++played) {
    if (played->chord.is_none()) continue;
    const bool is_playing = played == status.recent.rbegin();
    const Line name{{status.name(played->chord), is_playing ? Ink::Chord : Ink::Plain}};
    right -= width_of(name);
    if (right < width_of(title)) break;
    canvas.put(right, row, name);
    right -= 3;
  }
}

Line level_line(const Status& status, int gauge_width) {
  const double decibels = std::clamp(20 * std::log10(status.level + 1e-9), kQuietestDecibels, 0.0);
  Line line{{"level ", Ink::Faint}};
  append(line, gauge(1 - decibels / kQuietestDecibels, gauge_width, Ink::Good));
  line.push_back({fmt::format("{:4} dB ", std::lround(decibels))});
  if (status.is_clipping()) line.back() = {" CLIP ", Ink::Alarm};
  return line;
}

Line tuning_line(const Status& status, int reach) {
  const double cents = status.tuning_cents;
  const bool in_tune = std::abs(cents) < (status.pitch ? kInTuneStringCents : kInTuneCents);
  Line line{{"tuning ", Ink::Faint}};
  if (status.pitch) line.push_back({fmt::format("{:<3}", status.pitch_name()), Ink::Note});
  if (reach > 0) {
    const long needle = std::lround(std::clamp(cents / 50, -1.0, 1.0) * reach);
    for (int mark = -reach; mark <= reach; ++mark) {
      line.push_back({mark == 0 ? "┼" : "─", Ink::Faint});
      if (mark == needle) line.back() = {"●", in_tune ? Ink::Good : Ink::Doubt};
    }
  }
  line.push_back({fmt::format("{:+4} cents", std::lround(cents))});
  return line;
}

void draw_meters(Canvas& canvas, const Status& status) {
  const auto [columns, rows] = canvas.size();
  const bool wide = columns >= 76;
  const Line level = level_line(status, wide ? 14 : std::clamp(columns - 39, 0, 10));
  const Line tuning = tuning_line(status, wide ? 5 : 0);
  const int tuning_left = columns - 1 - width_of(tuning);
  if (tuning_left > width_of(level)) canvas.put(tuning_left, rows - 1, tuning);
  canvas.put(1, rows - 1, level);
  if (status.overruns > 0) {
    canvas.centre(rows - (wide ? 1 : 3),
                  {{fmt::format(" overruns {} ", status.overruns), Ink::Alarm}});
  }
}

}  // namespace

Canvas draw_dashboard(const Status& status, Size size) {
  Canvas canvas(size);
  // Rows are given out from the bottom, and the chord gets what is left.
  int top = 0;
  int bottom = size.rows;
  if (size.rows >= 10) {
    draw_header(canvas, status);
    canvas.put(0, bottom - 3, repeated("─", size.columns), Ink::Faint);
    draw_meters(canvas, status);
    draw_recent(canvas, bottom - 2, status);
    top = 1;
    bottom -= 3;
  }
  if (size.rows >= 18 && size.columns >= 3 * music::kPitchClasses) {
    const int height = size.rows / 10;
    draw_chroma(canvas, bottom - 1 - size.rows / 28, height, status);
    bottom -= height + 1 + size.rows / 28 + size.rows / 24;
  }
  if (size.rows >= 7) canvas.centre(--bottom, confidence_line(status, size.columns));
  if (size.rows >= 3) canvas.centre(--bottom, notes_line(status));
  const bool silent = status.reading.chord.is_none() && !status.reading.note;
  draw_big_letters(canvas, top, bottom - top - (size.rows >= 14 ? 1 : 0),
                   silent ? "-" : status.headline(), headline_ink(status.reading));
  return canvas;
}

}  // namespace chordcl::live
