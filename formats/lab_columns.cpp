#include "formats/lab_columns.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <utility>

#include "chordcl/music/display.hpp"
#include "chordcl/music/symbol.hpp"
#include "chordcl/text.hpp"

namespace chordcl::formats {
namespace {

bool is_chord_cell(std::string_view cell) {
  try {
    music::parse_symbol(cell);
    return true;
  } catch (const std::invalid_argument&) {
    return false;
  }
}

/// The columns that a row of names gives, if it has enough.
std::optional<ChordColumns> named_columns(const TableRow& row) {
  using C = ChordColumns;
  // The first word that a cell begins with counts, and the first cell for each column.
  constexpr auto kWords =
      std::to_array<std::pair<std::string_view, C::Column C::*>>({{"start", &C::start},
                                                                  {"begin", &C::start},
                                                                  {"onset", &C::start},
                                                                  {"from", &C::start},
                                                                  {"time", &C::start},
                                                                  {"end", &C::end},
                                                                  {"stop", &C::end},
                                                                  {"offset", &C::end},
                                                                  {"until", &C::end},
                                                                  {"duration", &C::duration},
                                                                  {"length", &C::duration},
                                                                  {"label", &C::label},
                                                                  {"chord", &C::label},
                                                                  {"symbol", &C::label},
                                                                  {"name", &C::name},
                                                                  {"conf", &C::confidence}});
  ChordColumns columns;
  C::Column value;
  bool unknown = false;
  for (std::size_t at = 0; at < row.cells.size(); ++at) {
    const std::string cell = lower_case(row.cells[at]);
    if (cell_time(cell)) return std::nullopt;
    const auto word = std::ranges::find_if(
        kWords, [&](const auto& known) { return cell.starts_with(known.first); });
    if (word != kWords.end() && !(columns.*word->second)) {
      columns.*word->second = at;
    } else if (cell == "to" ||
               (word != kWords.end() && word->second == &C::start && !columns.end)) {
      columns.end = at;
    } else if (cell == "value") {
      value = at;
    } else {
      unknown = true;
    }
  }
  if (!columns.label) columns.label = columns.name ? std::exchange(columns.name, {}) : value;
  // The words of "start time end time chord" are not one to a column.
  if (row.loose && unknown) return std::nullopt;
  return columns.start && columns.label ? std::optional(columns) : std::nullopt;
}

/// Sonic Annotator begins its first row with the recording's name.
void drop_file_name(TableRow& row) {
  const std::string_view first = row.cell(0);
  const std::size_t dot = first.rfind('.');
  const bool has_extension =
      dot != std::string_view::npos && dot + 2 < first.size() && first[dot + 1] >= 'A';
  if (has_extension && cell_time(row.cell(1))) row.cells.erase(row.cells.begin());
}

/// How many numbers come before the chord in most rows.
std::size_t usual_numbers(std::span<const TableRow> rows) {
  std::array<int, 4> votes{};
  for (const TableRow& row : rows) {
    std::size_t count = 0;
    // The last cell is the chord, even if that is a Nashville number.
    while (count + 1 < std::min(row.cells.size(), votes.size()) && cell_time(row.cells[count]))
      ++count;
    if (count > 0) votes.at(count) += is_chord_cell(row.cells[count]) ? 2 : 1;
  }
  std::size_t usual = 2;
  for (const std::size_t count : {1, 3}) usual = votes.at(count) > votes.at(usual) ? count : usual;
  return usual;
}

/// How often a chord ends where the next begins, if the times are in those columns.
int joins(std::span<const TableRow> rows, const ChordColumns& columns) {
  int count = 0;
  double end = -1;
  for (const TableRow& row : rows) {
    const double start = cell_time(row.cell(*columns.start)).value_or(-2);
    count += std::abs(start - end) < 0.02 ? 1 : 0;
    const double second =
        cell_time(row.cell(columns.end ? *columns.end : *columns.duration)).value_or(0);
    end = columns.end ? second : start + second;
  }
  return count;
}

ChordColumns guessed_columns(std::span<const TableRow> rows) {
  const std::size_t numbers = usual_numbers(rows);
  std::vector<ChordColumns> guesses{{.start = 0, .end = 1}, {.start = 0, .duration = 1}};
  if (numbers == 3) {
    // Sonic Visualiser's regions have a value before their duration, and data frames an index.
    guesses.insert(guesses.end(), {{.start = 0, .duration = 2}, {.start = 1, .end = 2}});
  }
  ChordColumns columns{.start = 0};
  if (numbers > 1) {
    columns = std::ranges::max(guesses, {}, [&](const auto& guess) { return joins(rows, guess); });
  }
  columns.label = numbers;
  const auto is_named = [&](const TableRow& row) {
    return !row.loose && is_chord_cell(row.cell(numbers + 1)) && cell_time(row.cell(numbers + 2));
  };
  if (2 * std::ranges::count_if(rows, is_named) > std::ssize(rows)) columns.name = numbers + 1;
  columns.confidence = numbers + (columns.name ? 2 : 1);
  return columns;
}

/// Whether it is a row of chords, even one gone wrong, and not a title.
bool is_chord_row(const TableRow& row, const ChordColumns& columns) {
  if (row.cells.size() < 2) return is_chord_cell(row.cell(0));
  if (cell_time(row.cell(*columns.start))) return true;
  if (!is_chord_cell(row.cell(*columns.label)) || lower_case(row.cell(0)).starts_with("key"))
    return false;
  // Only among words may a chord be part of a title: "Blues in E".
  if (!row.loose) return true;
  const auto has_digit = [](std::string_view cell) {
    return cell.find_first_of("#0123456789") != cell.npos;
  };
  return std::any_of(row.cells.begin(), row.cells.begin() + static_cast<long>(*columns.label),
                     has_digit);
}

int capo_of(std::span<const TableRow> titles) {
  for (const TableRow& row : titles) {
    const double fret = cell_time(row.cell(1)).value_or(0);
    if (lower_case(row.cell(0)) == "capo" && fret <= music::kHighestCapo)
      return static_cast<int>(fret);
  }
  return 0;
}

}  // namespace

ChordColumns take_columns(std::vector<TableRow>& rows) {
  const auto heading = std::ranges::find_if(rows, [](const TableRow& row) {
    return named_columns(row) || (row.cells.size() > 1 && cell_time(row.cell(0)));
  });
  std::optional columns = heading == rows.end() ? std::nullopt : named_columns(*heading);
  auto first = rows.begin();
  if (columns) {
    first = heading + 1;
    const std::vector names = heading->cells;
    for (TableRow& row : std::span(first, rows.end())) {
      // Tabs that line the columns up.
      if (row.cells.size() > names.size() && row.cell(*columns->label).empty())
        row.drop_empty_cells();
    }
    // Joined files have it again.
    rows.erase(
        std::remove_if(first, rows.end(), [&](const TableRow& row) { return row.cells == names; }),
        rows.end());
    first = std::next(heading);
  } else {
    for (TableRow& row : rows) {
      row.drop_empty_cells();
      drop_file_name(row);
    }
    columns = guessed_columns(rows);
    first = std::ranges::find_if(rows,
                                 [&](const TableRow& row) { return is_chord_row(row, *columns); });
  }
  columns->capo = capo_of({rows.begin(), first});
  rows.erase(rows.begin(), first);
  return *columns;
}

}  // namespace chordcl::formats
