#pragma once

#include <optional>
#include <vector>

#include "formats/text_table.hpp"

namespace chordcl::formats {

/// Where a table of chords has what. Without an end or a duration, a chord lasts until the next.
struct ChordColumns {
  using Column = std::optional<std::size_t>;
  Column start = {};
  Column end = {};
  Column duration = {};
  Column label = {};
  /// A second column of chords, as in our CSV.
  Column name = {};
  Column confidence = {};
  /// The fret of a line "Capo 3" above the table.
  int capo = 0;
};

/// From the table's heading, or else from what its rows hold. Leaves only the rows of chords, with
/// their cells in those columns.
ChordColumns take_columns(std::vector<TableRow>& rows);

}  // namespace chordcl::formats
