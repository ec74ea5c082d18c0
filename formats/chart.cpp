#include <fmt/format.h>

#include <algorithm>

#include "chordcl/formats.hpp"
#include "chordcl/text.hpp"
#include "formats/layout.hpp"
#include "formats/text_bars.hpp"
#include "formats/text_words.hpp"
#include "formats/writers.hpp"

namespace chordcl {
namespace {

using formats::Pen;

/// Items after each other, on as many lines as they need.
std::string wrapped(const std::vector<std::string>& items, std::string_view gap, int columns) {
  std::string text;
  int used = 0;
  for (const std::string& item : items) {
    const int width = display_width(item) + static_cast<int>(gap.size());
    if (used > 0) text += used + width > columns ? std::string(trimmed(gap)) + "\n" : gap;
    used = used + width > columns ? width : used + width;
    text += item;
  }
  return text.empty() ? "" : text + "\n";
}

class TextChart {
 public:
  TextChart(const Sheet& sheet, const Terminal& terminal)
      : sheet_(sheet), pen_(terminal), bars_(sheet, pen_) {}

  std::string write() {
    const Song& song = sheet_.song;
    text_ = pen_.bold(printable(song.title)) + "\n";
    if (!song.artist.empty()) text_ += printable(song.artist) + "\n";
    text_ += wrapped(formats::all_facts(sheet_), "   ", pen_.columns());
    std::vector<std::string> order = order_of_sections(sheet_);
    for (std::string& title : order) title = printable(title);
    text_ += wrapped(order, ", ", pen_.columns());

    if (sheet_.bars.empty()) text_ += "\nNo chords were heard.\n";
    if (is_timed(song.lyrics)) {
      write_words();
    } else {
      write_bars();
    }
    if (pen_.has_doubted()) text_ += "\n" + pen_.dim("? marks a doubtful chord.") + "\n";
    if (!song.lyrics.empty() && !is_timed(song.lyrics)) {
      text_ += '\n';
      for (const LyricLine& line : song.lyrics) text_ += printable(line.text) + "\n";
    }
    return std::move(text_);
  }

 private:
  void write_heading(const Heading& heading, const std::string& reference) {
    std::vector<std::string> parts = formats::heading_notes(sheet_, heading);
    if (!heading.title.empty()) {
      const std::string where = reference.empty() ? "" : " (" + printable(reference) + ")";
      parts.insert(parts.begin(), pen_.bold(printable(heading.title)) + where);
    }
    if (!parts.empty()) text_ += fmt::format("{}\n", fmt::join(parts, "   "));
  }

  void write_bars() {
    const std::vector<ChartSection> chart = chart_of(sheet_);
    for (const ChartSection& section : chart) bars_.make_room_for(section.lines);
    bool after_name = false;
    for (const auto& [heading, reference, lines] : chart) {
      // Sections that are only named stand together.
      if (!after_name || !lines.empty()) text_ += '\n';
      after_name = lines.empty();
      write_heading(heading, reference);
      for (const ChartLine& line : lines) text_ += bars_.write(line);
    }
  }

  void write_words() {
    const std::vector<SungSection> sections = words_of(sheet_);
    for (const SungSection& section : sections) {
      for (const auto& row : section.rows) {
        if (const auto* line = std::get_if<ChartLine>(&row)) bars_.make_room_for({line, 1});
      }
    }
    for (const auto& [heading, rows] : sections) {
      text_ += '\n';
      write_heading(heading, "");
      for (const auto& row : rows) {
        const auto* line = std::get_if<ChartLine>(&row);
        text_ += line != nullptr
                     ? bars_.write(*line)
                     : formats::chords_over_words(sheet_, std::get<SungLine>(row), pen_);
      }
    }
  }

  const Sheet& sheet_;
  Pen pen_;
  formats::TextBars bars_;
  std::string text_;
};

}  // namespace

std::string terminal_chart(const Sheet& sheet, const Terminal& terminal) {
  return TextChart(sheet, terminal).write();
}

std::string formats::write_chart(const Sheet& sheet) { return terminal_chart(sheet, {}); }

std::string formats::write_chart_book(std::span<const Sheet> sheets, std::string_view title) {
  std::string text = printable(title) + "\n\n";
  for (const std::string& line : formats::book_index(sheets)) text += line + "\n";
  for (const Sheet& sheet : sheets) text += "\f\n" + write_chart(sheet);
  return text;
}

}  // namespace chordcl
