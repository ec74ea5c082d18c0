#include "formats/text_bars.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/layout.hpp"

namespace chordcl::formats {
namespace {

constexpr int kNarrowestBar = 12;
/// The bar line and the spaces beside it.
constexpr int kBarMargin = 3;
/// Room for " x12".
constexpr int kCountWidth = 4;

}  // namespace

TextBars::TextBars(const Sheet& sheet, Pen& pen)
    : sheet_(sheet),
      pen_(pen),
      clock_width_(display_width(clock_time(sheet.song.end))),
      number_width_(display_width(std::to_string(sheet.bars.size()))),
      widest_(kNarrowestBar) {}

void TextBars::make_room_for(std::span<const ChartLine> lines) {
  for (const ChartLine& line : lines) {
    for (const ChartBar& bar : line.bars) widest_ = std::max(widest_, cell_of(bar, 0).width);
  }
}

/// A name or a dot for each beat, as near to its share of `width` as the others allow. A full bar
/// of one chord needs no dots.
Cell TextBars::cell_of(const ChartBar& written, int width) const {
  const std::size_t index = written.played.front();
  const music::Bar& bar = sheet_.bars[index];
  const int full = music::beats_per_bar(bar.metre);
  const bool dots =
      bar.chords.size() > 1 || sheet_.is_pickup(index) || sheet_.written_beats(index) != full;
  std::vector<Cell> beats;
  for (const music::BarChord& placed : bar.chords) {
    beats.push_back(pen_.chord(sheet_, placed.index, bar.middle()));
    if (dots) beats.insert(beats.end(), placed.beats - 1, pen_.faint("."));
  }
  int remaining = -1;
  for (const Cell& beat : beats) remaining += beat.width + 1;

  Cell cell;
  if (!written.ending.empty())
    cell += {"[" + written.ending + " ", display_width(written.ending) + 2};
  if (!written.signature.empty()) cell += pen_.faint("(" + written.signature + ") ");
  for (int beat = 0; beat < std::ssize(beats); ++beat) {
    if (beat > 0) cell.pad_to(cell.width + 1);
    cell.pad_to(std::min(beat * (width + 1) / full, width - remaining));
    cell += beats[beat];
    remaining -= beats[beat].width + 1;
  }
  cell.pad_to(width);
  return cell;
}

Cell TextBars::margin(const ChartBar& written) const {
  return pen_.faint(fmt::format(
      "{:>{}}  {:>{}}", clock_time(sheet_.bars[written.played.front()].start()), clock_width_,
      written.number > 0 ? std::to_string(written.number) : "", number_width_));
}

std::string TextBars::timed_chords(const ChartLine& line) const {
  std::string text;
  for (const ChartBar& written : line.bars) {
    const music::Bar& bar = sheet_.bars[written.played.front()];
    text += pen_.dim(fmt::format("{:>{}}", clock_time(bar.start(), 1), clock_width_ + 2)) + "  " +
            pen_.chord(sheet_, bar.chords.front().index, bar.middle()).text + "\n";
  }
  return text;
}

std::string TextBars::write(const ChartLine& line) const {
  std::string text = line.new_key ? "\n" + key_change_text(sheet_, line.new_key) + "\n" : "";
  if (!sheet_.song.rhythm) return text + timed_chords(line);

  const int left = margin(line.bars.front()).width;
  const int room = pen_.columns() - kCountWidth;
  const int width = std::min(widest_, (room - left - kBarMargin) / kBarsPerLine - kBarMargin);
  Cell row;
  for (const ChartBar& written : line.bars) {
    const Cell cell = cell_of(written, width);
    if (row.width == 0 || row.width + cell.width + kBarMargin > room) {
      if (row.width > 0) text += row.text + "\n";
      row = margin(written);
      const int indent = line.indent * (width + kBarMargin);
      const bool fits = left + indent + cell.width + 2 * kBarMargin <= room;
      row.pad_to(left + 1 + (&written == line.bars.data() && fits ? indent : 0));
      row += written.opens_repeat ? Cell{pen_.bold("|:"), 2} : pen_.faint(" |");
    }
    row.pad_to(row.width + 1);
    row += cell;
    row += written.repeats > 0 ? Cell{" " + pen_.bold(":|"), 3} : pen_.faint(" |");
    // An ending says itself how often it is played.
    if (written.repeats > 0 && written.first_pass == 0)
      row.text += pen_.bold(fmt::format(" x{}", written.repeats));
  }
  return text + row.text + "\n";
}

}  // namespace chordcl::formats
