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
  /// A person chose it, so the words of the song do not rename it.
  bool edited = false;

  bool operator==(const Section& other) const {
    return start == other.start && end == other.end && label == other.label && name == other.name;
  }
};

}  // namespace chordcl::music
