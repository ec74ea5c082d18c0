#include <fmt/core.h>

#include <algorithm>

#include "chordcl/text.hpp"
#include "formats/json.hpp"
#include "formats/lab_file.hpp"
#include "formats/text_table.hpp"
#include "system/json_text.hpp"

namespace chordcl::formats {
namespace {

/// Null if it is not there.
const Json& jams_member(const Json& object, const char* name) {
  static const Json kNull;
  return object.is_object() && object.contains(name) ? object[name] : kNull;
}

WrittenChord jams_observation(const Json& observation) {
  const auto seconds = [&](const char* name) {
    const Json& value = jams_member(observation, name);
    if (value.is_number() && value >= 0) return value.get<double>();
    throw std::invalid_argument(fmt::format("expected a {} in seconds", name));
  };
  const Json& value = jams_member(observation, "value");
  if (!value.is_string()) throw std::invalid_argument("expected a chord as its value");
  const double start = seconds("time");
  WrittenChord written{start, checked_time(start + seconds("duration")),
                       music::parse_symbol(value.get<std::string>())};
  const Json& confidence = jams_member(observation, "confidence");
  if (confidence.is_number() && confidence >= 0 && confidence <= 1)
    written.confidence = confidence.get<double>();
  return written;
}

}  // namespace

Corrections parse_jams(std::string_view text) {
  const Json file = parse_json<Json>(text);
  const Json& annotations = jams_member(file, "annotations");
  if (!annotations.is_array())
    throw std::runtime_error("this JSON is not JAMS: it has no list of annotations");
  const auto chords =
      std::find_if(annotations.begin(), annotations.end(), [](const Json& annotation) {
        const Json& kind = jams_member(annotation, "namespace");
        return (kind == "chord" || kind == "chord_harte") &&
               !jams_member(annotation, "data").empty();
      });
  if (chords == annotations.end()) throw std::runtime_error("none of its annotations holds chords");

  Corrections read;
  for (const Json& observation : jams_member(*chords, "data")) {
    const std::size_t number = read.labels.size() + 1;
    try {
      read.labels.push_back(jams_observation(observation));
      read.labels.back().line = number;
    } catch (const std::invalid_argument& error) {
      throw std::runtime_error(fmt::format("observation {}: {}", number, printable(error.what())));
    }
  }
  return read;
}

}  // namespace chordcl::formats
