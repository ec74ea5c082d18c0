#include "music/harte.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <stdexcept>

#include "music/symbol_text.hpp"

namespace chordcl::music {
namespace {

constexpr auto kShorthands = std::to_array<Stem>({
    {"1,3,5", "maj"},
    {"1,b3,5", "min"},
    {"1,3,5,b7", "7"},
    {"1,3,5,7", "maj7"},
    {"1,b3,5,b7", "min7"},
    {"1,b3,5,7", "minmaj7"},
    {"1,b3,b5,b7", "hdim7"},
    {"1,b3,b5,bb7", "dim7"},
    {"1,3,5,6", "maj6"},
    {"1,b3,5,6", "min6"},
    {"1,b3,b5", "dim"},
    {"1,3,#5", "aug"},
    {"1,4,5", "sus4"},
    {"1,2,5", "sus2"},
    {"1,5", "5"},
    {"1", "1"},
    {"1,3,5,b7,9", "9"},
    {"1,3,5,7,9", "maj9"},
    {"1,b3,5,b7,9", "min9"},
    {"1,3,5,b7,9,11", "11"},
    {"1,b3,5,b7,9,11", "min11"},
    {"1,3,5,b7,9,11,13", "13"},
    {"1,3,5,7,9,11,13", "maj13"},
    {"1,b3,5,b7,9,11,13", "min13"},
    // These are only read.
    {"1,3,#5,b7", "aug7"},
    {"1,3,5,7,9,11", "maj11"},
    {"1", ""},
});
constexpr std::size_t kWrittenShorthands = kShorthands.size() - 3;

}  // namespace

std::optional<Degrees> take_harte_quality(std::string_view& text) {
  const std::string_view word = text.substr(0, text.find_first_of("(/"));
  const auto stem = std::ranges::find(kShorthands, word, &Stem::text);
  if (stem == kShorthands.end() || (word.empty() && !text.starts_with('('))) return std::nullopt;
  text.remove_prefix(word.size());
  Degrees degrees = stem->degrees;
  if (!take(text, {"("})) return degrees;

  Degrees added;
  do {
    const bool omitted = take(text, {"*"});
    const Degree degree = expect_degree(text);
    if (!omitted) added.add(degree);
    for (const Degree own : stem->degrees.list()) {
      if (omitted && own.semitones() == degree.semitones()) degrees.omit(own);
    }
  } while (take(text, {", ", ","}));
  if (!take(text, {")"})) throw std::invalid_argument("expected a closing bracket");
  degrees.bits |= added.bits;
  return degrees;
}

std::string harte_quality(Degrees degrees) {
  const auto [stem, omitted, added] =
      depart(degrees, std::span(kShorthands).first(kWrittenShorthands));
  std::vector<std::string> changes;
  changes.reserve(omitted.size() + added.size());
  for (const Degree degree : omitted) changes.push_back("*" + degree.name());
  for (const Degree degree : added) changes.push_back(degree.name());
  if (changes.empty()) return std::string(stem.text);
  return fmt::format("{}({})", stem.text, fmt::join(changes, ","));
}

}  // namespace chordcl::music
