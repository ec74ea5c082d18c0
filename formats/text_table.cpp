#include "formats/text_table.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "chordcl/files.hpp"
#include "chordcl/text.hpp"

namespace chordcl::formats {
namespace {

using Cells = std::vector<std::string_view>;
constexpr std::string_view kLooseSeparators = " \t";

std::string_view unpadded(std::string_view cell) {
  constexpr std::string_view kPadding = " \t\"',;";
  for (std::size_t before = 0; before != cell.size();) {
    before = cell.size();
    cell = cell.substr(0, cell.find_last_not_of(kPadding) + 1);
    cell.remove_prefix(std::min(cell.find_first_not_of(kPadding), cell.size()));
    for (const std::string_view mark : {"\u00a0", "“", "”"}) {
      if (cell.starts_with(mark)) cell.remove_prefix(mark.size());
      if (cell.ends_with(mark)) cell.remove_suffix(mark.size());
    }
  }
  return cell;
}

/// What is quoted does not separate, and nor do the commas of "C:(1,3)".
Cells split_cells(std::string_view line, std::string_view separators) {
  Cells cells;
  std::size_t first = 0;
  bool bracketed = false;
  bool quoted = false;
  for (std::size_t at = 0; at < line.size(); ++at) {
    const char letter = line[at];
    if (letter == '"') quoted = !quoted;
    if (!quoted && (letter == '(' || letter == ')')) bracketed = letter == '(';
    if (quoted || bracketed || separators.find(letter) == std::string_view::npos) continue;
    cells.push_back(unpadded(line.substr(first, at - first)));
    first = at + 1;
  }
  cells.push_back(unpadded(line.substr(first)));
  if (separators == kLooseSeparators) std::erase(cells, "");
  return cells;
}

/// Higher for a split that puts more times in a row, and cuts none in two at its decimal comma.
long merit_of_split(Cells cells) {
  std::erase(cells, "");
  if (cells.size() < 2) return 0;
  const auto is_time = [](std::string_view cell) { return cell_time(cell).has_value(); };
  const auto first = std::ranges::find_if(cells, is_time);
  const auto after = std::find_if_not(first, cells.end(), is_time);
  const bool cuts_a_number = after != cells.end() && after->front() >= '0' && after->front() <= '9';
  // A time that stands among the words of a cell is no column.
  const bool leads = first == cells.begin();
  return 1 + 4 * std::min<long>(after - first, 3) + (leads ? 2 : 0) + (cuts_a_number ? 0 : 1);
}

TableRow split_row(std::size_t number, std::string_view line) {
  TableRow row{number, {unpadded(line)}};
  long best = 0;
  using namespace std::literals;
  for (const std::string_view separators : {"\t"sv, ";"sv, ","sv, "|"sv, kLooseSeparators}) {
    if (line.find_first_of(separators) == std::string_view::npos) continue;
    Cells cells = split_cells(line, separators);
    const long merit = merit_of_split(cells);
    if (merit <= best) continue;
    best = merit;
    row = {number, std::move(cells), separators == kLooseSeparators};
  }
  return row;
}

bool is_comment(const TableRow& row) {
  const std::string_view first = row.cell(0);
  // Audacity writes a label's frequencies on a second line, after a backslash.
  if (first == "\\") return true;
  // A spreadsheet puts such words as #N/A and #REF! in place of a start time.
  const bool is_failed_cell = first == "#N/A" || (first.find(' ') == std::string_view::npos &&
                                                  (first.ends_with('!') || first.ends_with('?')));
  return first.starts_with('#') && !(is_failed_cell && row.cells.size() > 1);
}

}  // namespace

std::string_view TableRow::cell(std::size_t column) const {
  return column < cells.size() ? cells[column] : "";
}

std::string_view TableRow::from(std::size_t column) const {
  if (column >= cells.size()) return "";
  return {cells[column].begin(), cells.back().end()};
}

void TableRow::drop_empty_cells() { std::erase(cells, ""); }

std::vector<TableRow> table_rows(std::string_view text) {
  std::vector<TableRow> rows;
  std::size_t number = 0;
  for (std::string_view line : split_lines(text)) {
    ++number;
    if (line.find('\0') != line.npos) throw line_error(number, "not UTF-8 text: save it as UTF-8");
    // Files that were joined have one in the middle.
    if (line.starts_with("\ufeff")) line.remove_prefix(3);
    if (unpadded(line).empty()) continue;
    if (TableRow row = split_row(number, line); !is_comment(row)) rows.push_back(std::move(row));
  }
  return rows;
}

std::optional<double> cell_time(std::string_view cell) {
  // Vamp's host writes a colon after each time.
  if (cell.ends_with(':') || cell.ends_with('s')) cell.remove_suffix(1);
  return parse_time(cell.substr(0, cell.find_last_not_of(' ') + 1));
}

double checked_time(double seconds) {
  constexpr double kLongestHours = 100;
  if (seconds <= kLongestHours * 3600) return seconds;
  throw std::invalid_argument(
      fmt::format("{:g} seconds is over the limit of {} hours", seconds, kLongestHours));
}

std::runtime_error line_error(std::size_t line, std::string_view cause) {
  return std::runtime_error(fmt::format("line {}: {}", line, cause));
}

}  // namespace chordcl::formats
