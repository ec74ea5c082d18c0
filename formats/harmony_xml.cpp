#include "formats/harmony_xml.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "chordcl/music/spelling.hpp"
#include "music/suffix.hpp"

namespace chordcl::formats {
namespace {

constexpr auto kHarmonyKinds = std::to_array<music::Stem>({
    {"1,3,5", "major"},
    {"1,b3,5", "minor"},
    {"1,3,5,b7", "dominant"},
    {"1,3,5,7", "major-seventh"},
    {"1,b3,5,b7", "minor-seventh"},
    {"1,3,5,6", "major-sixth"},
    {"1,b3,5,6", "minor-sixth"},
    {"1,b3,b5", "diminished"},
    {"1,3,#5", "augmented"},
    {"1,b3,b5,bb7", "diminished-seventh"},
    {"1,b3,b5,b7", "half-diminished"},
    {"1,b3,5,7", "major-minor"},
    {"1,4,5", "suspended-fourth"},
    {"1,2,5", "suspended-second"},
    {"1,5", "power"},
    {"1,3,#5,b7", "augmented-seventh"},
    {"1,3,5,b7,9", "dominant-ninth"},
    {"1,3,5,7,9", "major-ninth"},
    {"1,b3,5,b7,9", "minor-ninth"},
    {"1,3,5,b7,9,11", "dominant-11th"},
    {"1,3,5,7,9,11", "major-11th"},
    {"1,b3,5,b7,9,11", "minor-11th"},
    {"1,3,5,b7,9,11,13", "dominant-13th"},
    {"1,3,5,7,9,11,13", "major-13th"},
    {"1,b3,5,b7,9,11,13", "minor-13th"},
});

/// Readers disagree on whether an added seventh is major or minor, so the kind brings it along.
music::Departure harmony_kind(music::Degrees degrees) {
  std::vector<music::Stem> kinds(kHarmonyKinds.begin(), kHarmonyKinds.end());
  if (degrees.has({7}) || degrees.has({7, -1})) {
    const music::Degree seventh{7, degrees.has({7}) ? 0 : -1};
    std::erase_if(kinds, [&](const music::Stem& kind) { return !kind.degrees.has(seventh); });
  }
  return depart(degrees, kinds);
}

std::string note_xml(const char* element, music::Note note) {
  return fmt::format("<{0}><{0}-step>{1}</{0}-step><{0}-alter>{2}</{0}-alter></{0}>", element,
                     note.letter(), note.accidentals());
}

}  // namespace

std::string harmony_xml(const music::Chord& chord, std::optional<music::Key> key) {
  const music::Degrees degrees = music::degrees_of(chord.quality);
  const music::Departure kind = harmony_kind(degrees);
  std::vector<music::Degree> subtracted = kind.omitted;
  std::erase_if(subtracted, [&](music::Degree degree) { return kind.is_altered(degree); });

  // "7sus4" reads better than the "7(no3,add4)" that it is made of.
  const bool has_text = !subtracted.empty() || kind.added.size() > 2;
  std::string xml =
      note_xml("root", music::spell_root(chord, key)) +
      fmt::format("<kind{}>{}</kind>", has_text ? " text=\"" + music::suffix(degrees) + "\"" : "",
                  kind.stem.text);
  if (chord.bass != 0) xml += note_xml("bass", music::spell_bass(chord, key));
  const auto write_degree = [&](int number, int alter, const char* type) {
    xml += fmt::format(
        "<degree{}><degree-value>{}</degree-value><degree-alter>{}</degree-alter>"
        "<degree-type>{}</degree-type></degree>",
        has_text ? R"( print-object="no")" : "", number, alter, type);
  };
  for (const music::Degree degree : subtracted) write_degree(degree.number, 0, "subtract");
  int last_altered = 0;
  for (const music::Degree degree : kind.added) {
    // Of b5 and #5, only one can take the fifth's place.
    const bool alters = kind.is_altered(degree) && degree.number != last_altered;
    if (alters) last_altered = degree.number;
    // Added degrees count from those of a dominant chord.
    write_degree(degree.number, degree.alter + (degree.number == 7 ? 1 : 0),
                 alters ? "alter" : "add");
  }
  return "<harmony>" + xml + "</harmony>";
}

}  // namespace chordcl::formats
