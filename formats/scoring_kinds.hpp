#pragma once

#include <array>
#include <filesystem>
#include <string_view>
#include <vector>

#include "chordcl/scoring.hpp"

namespace chordcl::formats {

/// A kind of file that can be scored.
struct ScoredKind {
  std::string_view extension;
  /// Throws `FileError`.
  std::vector<Measure> (*score)(const std::filesystem::path& reference,
                                const std::filesystem::path& estimate);
};

/// Chords come first.
extern const std::array<ScoredKind, 4> kScoredKinds;

}  // namespace chordcl::formats
