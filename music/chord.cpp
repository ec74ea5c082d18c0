#include "chordcl/music/chord.hpp"

#include <algorithm>

#include "music/degrees.hpp"

namespace chordcl::music {
namespace {

/// In the order of `Quality`.
constexpr std::array<Degrees, kAllQualities> kNamedDegrees{
    "1,3,5",       "1,b3,5",      "1,3,5,b7",      "1,3,5,7",        "1,b3,5,b7",
    "1,3,5,6",     "1,b3,5,6",    "1,b3,b5",       "1,3,#5",         "1,b3,b5,bb7",
    "1,b3,b5,b7",  "1,b3,5,7",    "1,2,5",         "1,4,5",          "1,5",
    "1,4,5,b7",    "1,3,b5,b7",   "1,3,#5,b7",     "1,3,5,9",        "1,b3,5,9",
    "1,3,5,6,9",   "1,3,5,b7,9",  "1,3,5,7,9",     "1,b3,5,b7,9",    "1,4,5,b7,9",
    "1,3,5,b7,b9", "1,3,5,b7,#9", "1,3,5,b7,9,11", "1,b3,5,b7,9,11", "1,3,5,b7,9,11,13"};

/// A quality without a name is this bit and those of its degrees.
constexpr std::uint32_t kUnnamed = Degrees::kSilentMinorThird << 1;

constexpr Quality triad_of(Degrees degrees) {
  const bool flat_fifth = degrees.has({5, -1});
  if (degrees.is_minor()) return flat_fifth && !degrees.has({5}) ? Quality::Dim : Quality::Min;
  if (degrees.has({3})) {
    return degrees.has({5, 1}) && !degrees.has({5}) && !flat_fifth ? Quality::Aug : Quality::Maj;
  }
  if (degrees.has({4})) return Quality::Sus4;
  return degrees.has({2}) ? Quality::Sus2 : Quality::Power;
}

/// The live follower asks for these many times a frame.
constexpr auto kNamedTriads = [] {
  std::array<Quality, kAllQualities> triads{};
  std::ranges::transform(kNamedDegrees, triads.begin(), triad_of);
  return triads;
}();

}  // namespace

Degrees degrees_of(Quality quality) {
  const auto value = static_cast<std::uint32_t>(quality);
  if (value < kUnnamed) return kNamedDegrees.at(value);
  Degrees degrees;
  degrees.bits = value - kUnnamed;
  return degrees;
}

Quality quality_of(Degrees degrees) {
  // A third that has come back, or has been suspended, is not missing.
  if (degrees.has({2}) || degrees.has({3, -1}) || degrees.has({3}) || degrees.has({4})) {
    degrees.bits &= ~Degrees::kSilentMinorThird;
  }
  if (degrees.list().empty()) degrees.add({1});
  const auto named = std::ranges::find(kNamedDegrees, degrees) - kNamedDegrees.begin();
  return static_cast<Quality>(named < kAllQualities ? named : kUnnamed | degrees.bits);
}

Intervals intervals(Quality quality) {
  const std::uint32_t bits = degrees_of(quality).bits;
  Intervals found;
  for (std::size_t index = 0; bits >> index != 0 && index < kDegrees.size(); ++index) {
    if ((bits >> index & 1U) == 0) continue;
    const int semitones = kDegrees[index].semitones();
    if (found.count == 0 || found.back() != semitones)
      found.semitones.at(found.count++) = semitones;
  }
  return found;
}

Quality triad(Quality quality) {
  const auto value = static_cast<std::uint32_t>(quality);
  return value < kUnnamed ? kNamedTriads.at(value) : triad_of(degrees_of(quality));
}

Quality core(Quality quality) {
  const Degrees degrees = degrees_of(quality);
  const Quality plain = triad(quality);
  using enum Quality;
  for (const Quality tetrad : {Dom7, Min7, HalfDim7, Maj7, MinMaj7, Dim7, Maj6, Min6}) {
    const Degree top = degrees_of(tetrad).list().back();
    if (triad(tetrad) == plain && degrees.has(top)) return tetrad;
  }
  return plain == Power ? Maj : plain;
}

PitchSet pitch_classes(const Chord& chord) {
  PitchSet notes;
  if (chord.is_none()) return notes;
  for (const int interval : intervals(chord.quality)) notes.set(pitch_class(chord.root + interval));
  return notes.set(pitch_class(chord.root + chord.bass));
}

}  // namespace chordcl::music
