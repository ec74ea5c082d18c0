#pragma once

#include <string>

namespace chordcl::music {

/// A part of a song's form.
struct Section {
  double start = 0;
  double end = 0;
  /// "A", "B": sections that are alike share one.
  std::string label;
  /// "Verse", "Chorus"; empty where that is unclear.
  std::string name = {};

  bool operator==(const Section&) const = default;
};

}  // namespace chordcl::music
