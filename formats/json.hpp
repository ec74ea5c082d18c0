#pragma once

#include <cmath>
#include <nlohmann/json.hpp>
#include <string>

namespace chordcl::formats {

using Json = nlohmann::ordered_json;

inline double rounded(double value, int decimals) {
  const double scale = std::pow(10, decimals);
  return std::round(value * scale) / scale;
}

inline std::string dump(const Json& json, int indent = -1) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

}  // namespace chordcl::formats
