#pragma once

#include <array>
#include <nlohmann/json.hpp>
#include <string>

#include "song/precision.hpp"

namespace chordcl::formats {

using Json = nlohmann::ordered_json;

/// Rises when a field changes its meaning or goes; new fields may come without that.
inline constexpr int kJsonVersion = 1;

/// In the order of their enumerations.
inline constexpr std::array<std::string_view, 3> kVocabularyNames{"majmin", "sevenths", "full"};
inline constexpr std::array<std::string_view, 3> kNotationNames{"letters", "roman", "nashville"};

inline std::string dump(const Json& json, int indent = -1) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

}  // namespace chordcl::formats
