#include "formats/scoring_readers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "chordcl/music/naming.hpp"
#include "chordcl/text.hpp"
#include "formats/text_table.hpp"

namespace chordcl::formats {
namespace {

/// The rows below any title and column names.
std::vector<TableRow> timed_rows(std::string_view text) {
  std::vector<TableRow> rows = table_rows(text);
  for (TableRow& row : rows) row.drop_empty_cells();
  const auto first = std::ranges::find_if(rows, [](const TableRow& row) {
    return row.cell(0).find_first_of("#-0123456789") == 0 || cell_time(row.cell(0));
  });
  if (first == rows.end() && rows.size() > 1)
    throw std::runtime_error("no line begins with a time");
  rows.erase(rows.begin(), first);
  return rows;
}

double required_time(const TableRow& row, std::size_t column) {
  try {
    if (const std::optional time = cell_time(row.cell(column))) return checked_time(*time);
  } catch (const std::invalid_argument& error) {
    throw line_error(row.line, error.what());
  }
  throw line_error(
      row.line, fmt::format("expected a time, but found \"{:.40}\"", printable(row.cell(column))));
}

}  // namespace

std::vector<music::Beat> parse_beats(std::string_view text) {
  constexpr double kMostBeats = 32;
  std::vector<music::Beat> beats;
  for (const TableRow& row : timed_rows(text)) {
    const double time = required_time(row, 0);
    const double position = cell_time(row.cell(1)).value_or(0);
    if (row.cells.size() > 1 &&
        (position < 1 || position > kMostBeats || position != std::floor(position))) {
      throw line_error(
          row.line,
          fmt::format("expected the beat's position in its bar, from 1, but found \"{:.40}\"",
                      printable(row.cell(1))));
    }
    beats.push_back({time, static_cast<int>(position)});
  }
  std::ranges::stable_sort(beats, {}, &music::Beat::time);
  return beats;
}

music::ScoredKey parse_scored_key(std::string_view text) {
  const std::vector<TableRow> rows = table_rows(text);
  if (rows.size() != 1)
    throw std::runtime_error("expected one line with a key, such as G major, or X");
  std::string name;
  for (const std::string_view cell : rows[0].cells) name += cell;
  if (name == "X" || name == "x" || name == "N") return {};
  // The capital of "GM" is all that tells it from "Gm".
  if (!name.ends_with('M')) name = lower_case(name);
  if (!name.empty() && name[0] >= 'a' && name[0] <= 'g') name[0] += 'A' - 'a';
  const bool other = name.ends_with("other");
  try {
    const music::Key key = music::parse_key(other ? name.substr(0, name.size() - 5) : name);
    return {key.tonic, other ? std::nullopt : std::optional(key.mode)};
  } catch (const std::invalid_argument&) {
    throw line_error(rows[0].line, "expected a key such as G major or F# minor, or X");
  }
}

std::vector<music::Section> parse_sections(std::string_view text) {
  std::vector<TableRow> rows = timed_rows(text);
  // A label may be a number too, so only a third cell tells.
  const bool has_ends = std::ranges::any_of(
      rows, [](const TableRow& row) { return row.cells.size() > 2 && cell_time(row.cell(1)); });
  std::vector<music::Section> sections;
  for (const TableRow& row : rows) {
    const std::size_t label = has_ends ? 2 : 1;
    sections.push_back({required_time(row, 0), required_time(row, label - 1),
                        lower_case(row.loose ? row.from(label) : row.cell(label))});
    if (sections.back().end < sections.back().start)
      throw line_error(row.line, "the section ends before it starts");
  }
  std::ranges::stable_sort(sections, {}, &music::Section::start);
  for (std::size_t next = 1; next < sections.size(); ++next) {
    double& end = sections[next - 1].end;
    const double start = sections[next].start;
    if (end > start + 0.25)
      throw std::runtime_error(
          fmt::format("the section at {:.3f} s starts before the previous one ends", start));
    if (!has_ends || end > start) end = start;
  }
  std::erase_if(sections,
                [](const music::Section& section) { return section.end == section.start; });
  return sections;
}

}  // namespace chordcl::formats
