#include <algorithm>

#include "music/suffix.hpp"

namespace chordcl::music {
namespace {

constexpr auto kSymbolStems = std::to_array<Stem>({
    {"1,3,5", ""},
    {"1,b3,5", "m"},
    {"1,3,5,b7", "7"},
    {"1,3,5,7", "maj7"},
    {"1,b3,5,b7", "m7"},
    {"1,b3,5,7", "mMaj7"},
    {"1,b3,b5,bb7", "dim7"},
    {"1,b3,b5,7", "dimMaj7"},
    {"1,3,5,6", "6"},
    {"1,b3,5,6", "m6"},
    {"1,3,5,6,9", "6/9"},
    {"1,b3,5,6,9", "m6/9"},
    {"1,b3,b5", "dim"},
    {"1,3,#5", "aug"},
    {"1,4,5", "sus4"},
    {"1,2,5", "sus2"},
    {"1,2,4,5", "sus2sus4"},
    {"1,4,5,6", "6sus4"},
    {"1,2,5,6", "6sus2"},
    {"1,4,5,b7", "7sus4"},
    {"1,2,5,b7", "7sus2"},
    {"1,4,5,7", "maj7sus4"},
    {"1,2,5,7", "maj7sus2"},
    {"1,4,5,b7,9", "9sus4"},
    {"1,4,5,b7,9,13", "13sus4"},
    {"1,3,5,b7,9", "9"},
    {"1,3,5,7,9", "maj9"},
    {"1,b3,5,b7,9", "m9"},
    {"1,b3,5,7,9", "mMaj9"},
    {"1,3,5,b7,9,11", "11"},
    {"1,3,5,7,9,11", "maj11"},
    {"1,b3,5,b7,9,11", "m11"},
    {"1,3,5,b7,9,11,13", "13"},
    {"1,3,5,7,9,11,13", "maj13"},
    {"1,b3,5,b7,9,11,13", "m13"},
    {"1,b3,5,7,9,11", "mMaj11"},
    {"1,b3,5,7,9,11,13", "mMaj13"},
    {"1,5", "5"},
    {"1,b3,b5,b7", "m7b5"},
    {"1,b3,b5,b7,9", "m9b5"},
    {"1,b3,b5,b7,9,11", "m11b5"},
    {"1,3,#5,7", "maj7#5"},
    {"1,3,#5,7,9", "maj9#5"},
    {"1,3,#5,b7", "7#5"},
    {"1,3,#5,b7,9", "9#5"},
});

/// These take no changes.
constexpr auto kWholeSymbols =
    std::to_array<Stem>({{"1,3,#5,b7", "aug7"}, {"1,3,b5,#5,b7,b9,#9", "7alt"}, {"1", "(no3no5)"}});

std::string letter_suffix(Degrees degrees) {
  const auto whole = std::ranges::find(kWholeSymbols, degrees, &Stem::degrees);
  if (whole != kWholeSymbols.end()) return std::string(whole->text);

  const Departure departure = depart(degrees, kSymbolStems);
  std::string altered;
  std::string added;
  std::string omitted;
  for (const Degree degree : departure.added) {
    const bool tension = degree.number >= 9 || degree.number == 6;
    if (departure.is_altered(degree) ||
        (tension && degree.alter != 0 && !degrees.has({degree.number}))) {
      altered += degree.name();
    } else {
      added += "add" + (degree == Degree{7} ? "Maj7" : degree.name());
    }
  }
  for (const Degree degree : departure.omitted) {
    if (!departure.is_altered(degree)) omitted += "no" + std::to_string(degree.number);
  }
  const std::string stem(departure.stem.text);
  // Without brackets, "C(b5)" would be a power chord on C flat.
  const bool numbered = stem.find_first_of("123456789") != std::string::npos;
  if (!numbered && !altered.empty()) altered = "(" + altered + ")";
  return stem + altered + added + (omitted.empty() ? "" : "(" + omitted + ")");
}

void replace_start(std::string& text, std::string_view start, std::string_view other) {
  if (text.starts_with(start)) text.replace(0, start.size(), other);
}

/// The numeral's case tells the third, and "I6" would be read as an inversion.
std::string roman_suffix(std::string text) {
  replace_start(text, "m7b5", "ø7");
  replace_start(text, "dim", "°");
  replace_start(text, "aug", "+");
  if (!text.starts_with("maj")) replace_start(text, "m", "");
  replace_start(text, "Maj", "maj");
  replace_start(text, "6", "add6");
  return text;
}

/// "57" would be read as one number.
std::string nashville_suffix(std::string text) {
  replace_start(text, "11", "¹¹");
  replace_start(text, "13", "¹³");
  replace_start(text, "5", "⁵");
  replace_start(text, "6", "⁶");
  replace_start(text, "7", "⁷");
  replace_start(text, "9", "⁹");
  return text;
}

}  // namespace

std::string suffix(Degrees degrees, Notation notation) {
  std::string text = letter_suffix(degrees);
  if (notation == Notation::Letters) return text;
  // After a numeral, a slash and a number are the bass.
  if (const auto slash = text.find('/'); slash != std::string::npos) text.replace(slash, 1, "add");
  return notation == Notation::Roman ? roman_suffix(text) : nashville_suffix(text);
}

}  // namespace chordcl::music
