#include "dsp/colour.hpp"

#include <algorithm>
#include <array>

#include "dsp/matcher_constants.hpp"

namespace chordcl::dsp {
namespace {

using music::Chord;
using music::Quality;

/// Only those that were right 60% of the times named; docs/model.md lists the others.
constexpr std::array kColours{Quality::Add9, Quality::Maj6Add9, Quality::Dom7Sus4, Quality::Dom9,
                              Quality::Maj9, Quality::Min9,     Quality::Dom13};
constexpr int kFourth = 5;
constexpr int kFifth = 7;

/// The probability of the least likely of the chord's claims on what sounds and what does not.
float agreement(const Chord& chord, const PitchValues& notes) {
  const music::PitchSet wanted = music::pitch_classes(chord);
  float least = 1;
  for (int step = 0; step < music::kPitchClasses; ++step) {
    // Players leave these out at will.
    if (step == kFifth || (step == kFourth && chord.quality == Quality::Dom13)) continue;
    const int pitch = music::pitch_class(chord.root + step);
    least = std::min(least, wanted[pitch] ? notes[pitch] : 1 - notes[pitch]);
  }
  return least;
}

/// Few charts colour an inversion.
bool may_have_colour(const music::TimedChord& plain) {
  return !plain.chord.is_none() && plain.chord.bass == 0 &&
         plain.end - plain.start >= kMatcher.least_colour_seconds;
}

}  // namespace

std::optional<music::Candidate> colour_of(const music::TimedChord& plain,
                                          const PitchValues& notes) {
  if (!may_have_colour(plain)) return {};
  // Two colours differ in a note, so only one can be likelier than not.
  for (const Quality quality : kColours) {
    if (music::core(quality) != plain.chord.quality) continue;
    const Chord rich{plain.chord.root, quality};
    const double confidence = plain.confidence * agreement(rich, notes);
    if (confidence > kMatcher.least_colour) return music::Candidate{rich, confidence};
  }
  return {};
}

bool lacks_third(const music::TimedChord& plain, const PitchValues& notes) {
  const Chord& chord = plain.chord;
  return may_have_colour(plain) &&
         (chord.quality == Quality::Maj || chord.quality == Quality::Min) &&
         agreement({chord.root, Quality::Power}, notes) > kMatcher.least_power_chord;
}

}  // namespace chordcl::dsp
