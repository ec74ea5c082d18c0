#pragma once

#include "chordcl/sheet.hpp"

namespace chordcl::song {

/// A section's bars in `Sheet::bars`.
struct BarRange {
  std::size_t first = 0;
  std::size_t end = 0;
  /// Null if the song has no sections.
  const music::Section* section = nullptr;

  [[nodiscard]] std::size_t size() const { return end - first; }
};

/// All bars, cut where a section or a pulse begins. None is empty.
std::vector<BarRange> section_ranges(const Sheet& sheet);

/// Gives the bars that repeat each other the same chords, unless one clearly differs. A chord that
/// a person gave is never changed.
void make_repeats_agree(Sheet& sheet);

}  // namespace chordcl::song
