#include <fmt/format.h>

#include <algorithm>

#include "chordcl/formats.hpp"
#include "chordcl/text.hpp"
#include "formats/layout.hpp"
#include "formats/writers.hpp"

namespace chordcl::formats {
namespace {

constexpr int kUsualColumns = 100;
constexpr int kNarrowestBar = 12;
/// The bar line and the spaces beside it.
constexpr int kBarMargin = 3;

enum class Style { Bold = 1, Dim = 2 };

/// Text that knows how many columns it fills.
struct Cell {
  std::string text;
  int width = 0;

  void pad_to(int column) {
    for (; width < column; ++width) text += ' ';
  }
};

/// Each character of a chord's name fills one column.
int columns_of(std::string_view utf8) {
  return static_cast<int>(std::ranges::count_if(utf8, [](char c) { return (c & 0xC0) != 0x80; }));
}

class Chart {
 public:
  Chart(const Sheet& sheet, const Terminal& terminal)
      : sheet_(sheet),
        styled_(terminal.styled),
        columns_(terminal.columns.value_or(kUsualColumns)),
        clock_width_(columns_of(clock_time(sheet.song.end))) {}

  [[nodiscard]] std::string text() const {
    std::string text = styled(printable(sheet_.song.title), Style::Bold) + "\n" +
                       fmt::format("{}\n\n", fmt::join(all_facts(sheet_), "   "));
    if (sheet_.bars.empty()) return text + "No chords were heard.\n";
    text += sheet_.song.rhythm ? bars() : timed_chords();
    if (any_doubtful()) text += "\n" + styled("? marks a doubtful chord.", Style::Dim) + "\n";
    return text;
  }

 private:
  [[nodiscard]] std::string styled(const std::string& text, Style style) const {
    if (!styled_) return text;
    return fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(style), text);
  }

  [[nodiscard]] bool any_doubtful() const {
    return std::ranges::any_of(sheet_.bars, [&](const music::Bar& bar) {
      return std::ranges::any_of(
          bar.chords, [&](const auto& placed) { return is_doubtful(sheet_.chords[placed.index]); });
    });
  }

  [[nodiscard]] Cell chord_cell(const music::Bar& bar, const music::BarChord& placed) const {
    const music::TimedChord& timed = sheet_.chords[placed.index];
    const std::string name =
        sheet_.name(timed.chord, bar.middle()) + (is_doubtful(timed) ? "?" : "");
    const bool faint = is_doubtful(timed) || timed.chord.is_none();
    return {styled(name, faint ? Style::Dim : Style::Bold), columns_of(name)};
  }

  /// A name or a dot for each beat, as near to its share of `width` as the others allow. A full bar
  /// of one chord needs no dots.
  [[nodiscard]] Cell bar_cell(const music::Bar& bar, int width) const {
    const int full = beats_per_bar(sheet_.song.rhythm->metre);
    const bool dots =
        bar.chords.size() > 1 || is_pickup(sheet_, bar) || written_beats(sheet_, bar) != full;
    std::vector<Cell> beats;
    for (const auto& placed : bar.chords) {
      beats.push_back(chord_cell(bar, placed));
      if (dots) beats.insert(beats.end(), placed.beats - 1, {styled(".", Style::Dim), 1});
    }
    int remaining = -1;
    for (const Cell& beat : beats) remaining += beat.width + 1;

    Cell cell;
    for (int beat = 0; beat < std::ssize(beats); ++beat) {
      if (beat > 0) cell.pad_to(cell.width + 1);
      cell.pad_to(std::min(beat * (width + 1) / full, width - remaining));
      cell = {cell.text + beats[beat].text, cell.width + beats[beat].width};
      remaining -= beats[beat].width + 1;
    }
    cell.pad_to(width);
    return cell;
  }

  /// That of the widest bar, if four of those fit a line. Wider bars then push their neighbours.
  [[nodiscard]] int bar_width() const {
    int widest = kNarrowestBar;
    for (const auto& bar : sheet_.bars) widest = std::max(widest, bar_cell(bar, 0).width);
    const int room = (columns_ - clock_width_ - kBarMargin) / static_cast<int>(kBarsPerLine);
    return std::min(widest, room - kBarMargin);
  }

  [[nodiscard]] std::string key_heading(const Line& line) const {
    if (!line.new_key) return "";
    const bool first = line.bars.data() == sheet_.bars.data();
    return (first ? "" : "\n") + key_change_text(sheet_, line) + "\n";
  }

  [[nodiscard]] std::string bars() const {
    const int width = bar_width();
    const std::string bar_line = " " + styled("|", Style::Dim);
    std::string text;
    for (const Line& line : lines_of(sheet_)) {
      text += key_heading(line);
      int used = 0;
      for (const music::Bar& bar : line.bars) {
        const Cell cell = bar_cell(bar, width);
        if (used == 0 || used + cell.width + kBarMargin > columns_) {
          text +=
              (used == 0 ? "" : "\n") +
              styled(fmt::format("{:>{}} ", clock_time(bar.start()), clock_width_), Style::Dim) +
              bar_line;
          used = clock_width_ + kBarMargin;
        }
        text += " " + cell.text + bar_line;
        used += cell.width + kBarMargin;
      }
      text += '\n';
    }
    return text;
  }

  [[nodiscard]] std::string timed_chords() const {
    std::string text;
    for (const Line& line : lines_of(sheet_)) {
      text += key_heading(line);
      for (const music::Bar& bar : line.bars) {
        const std::string time =
            fmt::format("{:>{}}", clock_time(bar.start(), 1), clock_width_ + 2);
        text += styled(time, Style::Dim) + "  " + chord_cell(bar, bar.chords.front()).text + "\n";
      }
    }
    return text;
  }

  const Sheet& sheet_;
  bool styled_;
  int columns_;
  int clock_width_;
};

}  // namespace

std::string write_chart(const Sheet& sheet) { return terminal_chart(sheet, {}); }

}  // namespace chordcl::formats

std::string chordcl::terminal_chart(const Sheet& sheet, const Terminal& terminal) {
  return formats::Chart(sheet, terminal).text();
}
