#include "formats/lab_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "chordcl/corrections.hpp"
#include "chordcl/files.hpp"
#include "chordcl/text.hpp"

namespace chordcl::formats {
namespace {

/// A gap up to this many seconds is rounding or a slip of the mouse; a longer one is "no chord".
/// An overlap up to it goes to the later chord; a longer one is an error.
constexpr double kSlack = 0.25;
constexpr std::string_view kBlanks = " \t";

using Fields = std::vector<std::string_view>;

struct LabRow {
  std::size_t line = 0;
  music::TimedLabel timed;
};

std::runtime_error line_error(std::size_t line, std::string_view cause) {
  return std::runtime_error(fmt::format("line {}: {}", line, cause));
}

/// The fields that are not empty, without their quotes. The commas of "C:(1,3)" do not separate.
Fields split_fields(std::string_view line, std::string_view separators) {
  constexpr std::string_view kPadding = " \t\",;";
  Fields fields;
  std::size_t first = 0;
  bool bracketed = false;
  for (std::size_t at = 0; at <= line.size(); ++at) {
    if (at < line.size()) {
      if (line[at] == '(' || line[at] == ')') bracketed = line[at] == '(';
      if (bracketed || separators.find(line[at]) == std::string_view::npos) continue;
    }
    const std::string_view field = line.substr(first, at - first);
    if (const std::size_t start = field.find_first_not_of(kPadding); start != field.npos) {
      fields.push_back(field.substr(start, field.find_last_not_of(kPadding) + 1 - start));
    }
    first = at + 1;
  }
  return fields;
}

/// The fields under the first separator that gives two times and a chord; none if none does.
Fields find_columns(std::string_view line) {
  using namespace std::literals;
  for (const std::string_view separators : {"\t"sv, ";"sv, ","sv, kBlanks}) {
    Fields fields = split_fields(line, separators);
    if (fields.size() < 3 || !parse_time(fields[0]) || !parse_time(fields[1])) continue;
    // After a blank, only a confidence or a comment is another column: "C min" must not read as C.
    if (separators == kBlanks && fields.size() > 3 && !fields[3].starts_with('#') &&
        parse_time(fields[3]).value_or(2) > 1) {
      fields[2] = {fields[2].begin(), fields.back().end()};
    }
    return fields;
  }
  return {};
}

bool is_comment(const Fields& words) {
  // Audacity writes a label's frequencies on a second line, after a backslash.
  if (words[0] == "\\") return true;
  // A spreadsheet puts such words as #N/A and #REF! in place of a start time.
  const bool is_failed_cell =
      words[0] == "#N/A" || words[0].ends_with('!') || words[0].ends_with('?');
  return words[0].starts_with('#') && !(is_failed_cell && words.size() > 1 && parse_time(words[1]));
}

/// Whether a line that is not a row could be a title or column names, and not a row gone wrong.
bool is_heading(const Fields& words) {
  const auto is_time = [](std::string_view word) { return parse_time(word).has_value(); };
  return std::ranges::none_of(words.begin(), words.begin() + std::min<long>(std::ssize(words), 2),
                              is_time);
}

music::TimedLabel parse_row(const Fields& fields) {
  if (fields.empty()) {
    throw std::invalid_argument("expected a start time, an end time and a chord, in that order");
  }
  const music::TimedLabel timed{parse_time(fields[0]).value_or(0),
                                parse_time(fields[1]).value_or(0), music::parse_symbol(fields[2])};
  if (timed.end < timed.start) throw std::invalid_argument("the chord ends before it starts");
  return timed;
}

std::vector<LabRow> parse_rows(std::string_view text) {
  std::vector<LabRow> rows;
  std::size_t number = 0;
  for (const std::string_view line : split_lines(text)) {
    ++number;
    if (line.find('\0') != line.npos) throw line_error(number, "not UTF-8 text: save it as UTF-8");
    const Fields words = split_fields(line, " \t,;");
    if (words.empty() || is_comment(words)) continue;
    const Fields fields = find_columns(line);
    if (fields.empty() && rows.empty() && is_heading(words)) continue;
    try {
      const music::TimedLabel timed = parse_row(fields);
      if (timed.end > timed.start) rows.push_back({number, timed});
    } catch (const std::invalid_argument& error) {
      throw line_error(number, error.what());
    }
  }
  return rows;
}

}  // namespace

std::vector<music::TimedLabel> parse_lab(std::string_view text) {
  std::vector<LabRow> rows = parse_rows(text);
  if (rows.empty()) throw std::runtime_error("no line has a start time, an end time and a chord");
  std::ranges::stable_sort(rows, {}, [](const LabRow& row) { return row.timed.start; });

  std::vector<music::TimedLabel> labels;
  for (const auto& [line, timed] : rows) {
    const double gap = labels.empty() ? 0 : timed.start - labels.back().end;
    if (gap < -kSlack) {
      throw line_error(line, fmt::format("starts {:.3f} s before the previous chord ends", -gap));
    }
    if (gap > kSlack) labels.push_back({labels.back().end, timed.start, {}});
    if (!labels.empty()) labels.back().end = timed.start;
    labels.push_back(timed);
  }
  std::erase_if(labels, [](const music::TimedLabel& timed) { return timed.end <= timed.start; });
  return labels;
}

std::vector<music::TimedLabel> read_lab(const std::filesystem::path& path) {
  const std::string text = read_file(path);
  try {
    return parse_lab(text);
  } catch (const std::runtime_error& error) {
    throw FileError(path, error.what());
  }
}

}  // namespace chordcl::formats

chordcl::Corrections chordcl::read_corrections(const std::filesystem::path& path,
                                               std::optional<music::Key> /*key*/) {
  return {formats::read_lab(path)};
}
