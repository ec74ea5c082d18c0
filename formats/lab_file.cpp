#include "formats/lab_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "chordcl/music/display.hpp"
#include "chordcl/music/spelling.hpp"
#include "chordcl/text.hpp"
#include "formats/lab_columns.hpp"
#include "formats/lab_names.hpp"

namespace chordcl::formats {
namespace {

std::optional<double> confidence_in(std::string_view cell) {
  const bool percent = cell.ends_with('%');
  const std::optional number = cell_time(cell.substr(0, cell.size() - (percent ? 1 : 0)));
  if (!number || *number > (percent ? 100 : 1)) return std::nullopt;
  return *number / (percent ? 100 : 1);
}

/// A "#" begins a comment, but not in "C7 #11".
std::string_view without_comment(std::string_view text) {
  for (std::size_t at = text.find(" #"); at != std::string_view::npos;
       at = text.find(" #", at + 1)) {
    if (text.find_first_of("123456789", at) != at + 2) return text.substr(0, at);
  }
  return text;
}

std::string_view label_text(const TableRow& row, const ChordColumns& columns) {
  const std::size_t column = *columns.label;
  const bool is_last = column > std::max(*columns.start, columns.end.value_or(0)) && !columns.name;
  // After a blank, only a confidence is another column: "C min" must not read as C.
  const bool has_words = row.loose && is_last && !confidence_in(row.cell(column + 1));
  return without_comment(has_words ? row.from(column) : row.cell(column));
}

WrittenChord row_times(const TableRow& row, const ChordColumns& columns) {
  const auto time_in = [&](std::size_t column) {
    if (const std::optional time = cell_time(row.cell(column))) return checked_time(*time);
    const char* second = columns.end ? ", an end time" : columns.duration ? ", a duration" : "";
    throw std::invalid_argument(
        fmt::format("expected a start time{} and a chord, but found \"{:.40}\" for a time", second,
                    printable(row.cell(column))));
  };
  const double start = time_in(*columns.start);
  WrittenChord written{start, start, {}};
  written.line = row.line;
  const auto is_given = [&](ChordColumns::Column column) {
    return column && !row.cell(*column).empty();
  };
  if (is_given(columns.end)) {
    written.end = time_in(*columns.end);
  } else if (is_given(columns.duration)) {
    written.end = checked_time(start + time_in(*columns.duration));
  }
  if (written.end < start) throw std::invalid_argument("the chord ends before it starts");
  return written;
}

music::Symbol row_symbol(std::string_view text, std::optional<music::Key> key) {
  if (text.empty()) throw std::invalid_argument("the chord is missing: write N for no chord");
  if (printable(text).find("\ufffd") != std::string::npos) {
    throw std::invalid_argument("not UTF-8 text: save it as UTF-8");
  }
  return music::parse_symbol(text, key);
}

}  // namespace

Corrections parse_lab(std::string_view text, std::optional<music::Key> key) {
  std::vector<TableRow> rows = table_rows(text);
  const ChordColumns columns = take_columns(rows);
  Corrections read;
  std::vector<std::string_view> names;
  for (const TableRow& row : rows) {
    try {
      WrittenChord written = row_times(row, columns);
      const std::string_view label = label_text(row, columns);
      const std::string_view name = columns.name ? row.cell(*columns.name) : "";
      // A stray click in Audacity leaves a point without a text.
      if (label.empty() && name.empty() && written.end == written.start && row.cells.size() > 1)
        continue;
      written.label = row_symbol(label.empty() ? name : label, key);
      // Letters under "Capo 3" are shapes; numerals are the same behind any capo.
      if (columns.capo != 0 && label.find_first_of("ABCDEFG") == 0) {
        written.label.chord = music::transposed(written.label.chord, columns.capo);
        written.label.root_fifths = music::spell_root(written.label.chord).fifths;
      }
      // Whoever writes "Am" among Harte's labels has edited that cell, and not the name.
      const bool edited =
          columns.name && !written.label.chord.is_none() && label.find(':') == label.npos;
      if (columns.confidence && !edited)
        written.confidence = confidence_in(row.cell(*columns.confidence));
      names.push_back(edited ? "" : name);
      read.labels.push_back(written);
    } catch (const std::invalid_argument& error) {
      throw line_error(row.line, printable(error.what()));
    }
  }
  if (columns.name) compare_names(read, names);
  return read;
}

}  // namespace chordcl::formats
