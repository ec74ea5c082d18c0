#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

// Tables of times as editors, spreadsheets and other programs save them.

namespace chordcl::formats {

/// One line, in the cells that its tabs, semicolons, commas, bars or blanks make.
struct TableRow {
  /// From 1.
  std::size_t line = 0;
  /// Without their quotes and the blanks around them. Some may be empty, but not all.
  std::vector<std::string_view> cells;
  /// Only blanks separate them, so neighbours may be the words of one cell.
  bool loose = false;

  /// Empty beyond the last.
  [[nodiscard]] std::string_view cell(std::size_t column) const;
  /// The line from that cell on.
  [[nodiscard]] std::string_view from(std::size_t column) const;
  void drop_empty_cells();
};

/// Every line but the blank ones and the comments. Throws `std::runtime_error` if it is not text.
std::vector<TableRow> table_rows(std::string_view text);

/// Seconds from "75.5", "75,5", "1:15.5" or "75.5 s".
std::optional<double> cell_time(std::string_view cell);

/// Returns `seconds`. Throws `std::invalid_argument` if no recording is that long.
double checked_time(double seconds);

/// "line 3: cause"
std::runtime_error line_error(std::size_t line, std::string_view cause);

}  // namespace chordcl::formats
