#include "formats/lab_timeline.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "chordcl/files.hpp"
#include "chordcl/music/naming.hpp"
#include "formats/lab_file.hpp"

namespace chordcl {
namespace {

using WrittenChords = std::vector<WrittenChord>;

/// Up to this many seconds, an overlap or a gap in corrections is a slip of the mouse.
constexpr double kSlip = 0.25;
/// Up to this many, a gap is the rounding of times.
constexpr double kRoundedGap = 0.02;

bool is_jams(std::string_view text) {
  // ChordPro begins with a brace too.
  const std::size_t first = text.find_first_not_of("\xEF\xBB\xBF \t\r\n");
  if (first == text.npos || text[first] != '{') return false;
  const std::size_t second = text.find_first_not_of(" \t\r\n", first + 1);
  return second == text.npos || text[second] == '"' || text[second] == '}';
}

bool is_point(const WrittenChord& row) { return row.end == row.start; }

/// As long as the usual chord of the file.
double guessed_length(const WrittenChords& rows) {
  std::vector<double> lengths;
  for (std::size_t row = 1; row < rows.size(); ++row) {
    if (rows[row].start > rows[row - 1].start)
      lengths.push_back(rows[row].start - rows[row - 1].start);
  }
  if (lengths.empty()) return 2;
  std::ranges::sort(lengths);
  return lengths[lengths.size() / 2];
}

/// Gives every row an end, and cuts each short at the next. `place` is what the file calls a row.
void end_each_row(Corrections& read, std::string_view place) {
  WrittenChords& rows = read.labels;
  // Where the last row with an end of its own has it.
  double region_end = 0;
  for (std::size_t at = 0; at < rows.size(); ++at) {
    WrittenChord& row = rows[at];
    const double overlap = region_end - row.start;
    // A click that moved a little is still a point.
    const bool within = overlap > kSlip && row.end - row.start <= kSlip;
    if (within || (is_point(row) && overlap > kRoundedGap)) {
      row.end = region_end;
    } else if (overlap > kSlip) {
      throw FormatError(fmt::format("{} {}: starts {:.3f} s before the previous chord ends", place,
                                    row.line, overlap));
    } else if (!is_point(row)) {
      region_end = row.end;
    } else if (at + 1 < rows.size()) {
      row.end = rows[at + 1].start;
    } else if (!row.label.chord.is_none()) {
      row.end += guessed_length(rows);
      read.open_ended = true;
    }
    if (at + 1 < rows.size()) row.end = std::min(row.end, rows[at + 1].start);
  }
}

/// A point on the very start of a stretch replaces it, unless it only marks a silence.
void let_points_win(Corrections& read, std::string_view place) {
  WrittenChords& rows = read.labels;
  const auto rank = [](const WrittenChord& row) {
    return !is_point(row) ? 1 : row.label.chord.is_none() ? 0 : 2;
  };
  std::ranges::stable_sort(
      rows, {}, [&](const WrittenChord& row) { return std::pair(row.start, rank(row)); });
  for (std::size_t at = 1; at < rows.size(); ++at) {
    const WrittenChord& lost = rows[at - 1];
    if (lost.start != rows[at].start || rank(rows[at]) != 2 || lost.label.chord.is_none() ||
        lost.label.chord == rows[at].label.chord)
      continue;
    read.warnings.push_back(
        fmt::format("{} {} of the chords: {} replaces the {} that starts at the same time", place,
                    rows[at].line, music::chord_name(rows[at].label.chord),
                    music::chord_name(lost.label.chord)));
  }
}

/// Rows in order that last some time, with their gaps. Scoring keeps to mir_eval, where the later
/// of two lines with one start counts.
Corrections timeline_of(std::string_view text, std::optional<music::Key> key, bool scored) {
  const bool jams = is_jams(text);
  const std::string_view place = jams ? "observation" : "line";
  Corrections read;
  try {
    read = jams ? formats::parse_jams(text) : formats::parse_lab(text, key);
  } catch (const std::runtime_error& error) {
    throw FormatError(error.what());
  }
  if (read.labels.empty()) throw FormatError("no line has a time and a chord");
  if (scored) {
    std::ranges::stable_sort(read.labels, {}, &WrittenChord::start);
    // Among stretches, a last row that lasts no time is only that.
    if (!std::ranges::all_of(read.labels, is_point) && is_point(read.labels.back()))
      read.labels.pop_back();
  } else {
    let_points_win(read, place);
  }
  end_each_row(read, place);
  std::erase_if(read.labels, is_point);
  return read;
}

}  // namespace

std::vector<music::TimedLabel> formats::parse_scored_chords(std::string_view text,
                                                            std::optional<double> end) {
  const Corrections read = timeline_of(text, {}, true);
  std::vector<music::TimedLabel> labels;
  for (const WrittenChord& row : read.labels) {
    if (!labels.empty() && row.start - labels.back().end <= kRoundedGap)
      labels.back().end = row.start;
    labels.push_back({row.start, row.end, row.label});
  }
  if (read.open_ended && end > labels.back().start) labels.back().end = *end;
  return labels;
}

Corrections parse_corrections(std::string_view text, std::optional<music::Key> key) {
  Corrections read = timeline_of(text, key, false);
  if (read.labels.empty()) throw FormatError("its chords last no time");
  WrittenChords closed;
  for (const WrittenChord& row : read.labels) {
    if (!closed.empty() && row.start - closed.back().end > kSlip)
      closed.push_back({closed.back().end, row.start, {}});
    if (!closed.empty()) closed.back().end = row.start;
    closed.push_back(row);
  }
  read.labels = std::move(closed);
  return read;
}

Corrections read_corrections(const std::filesystem::path& path, std::optional<music::Key> key) {
  const std::string text = read_file(path);
  try {
    return parse_corrections(text, key);
  } catch (const FormatError& error) {
    throw FileError(path, error.what());
  }
}

}  // namespace chordcl
