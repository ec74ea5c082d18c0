#pragma once

#include <optional>

#include "chordcl/music/timed_chord.hpp"
#include "dsp/scoring.hpp"

/// What the means of the note outputs over one chord say beyond the model's own qualities.
namespace chordcl::dsp {

/// The richer name that `notes` plainly call for, with the confidence of the whole name.
std::optional<music::Candidate> colour_of(const music::TimedChord& plain, const PitchValues& notes);

/// Whether a major or minor triad is really a power chord, so that its third is a guess.
bool lacks_third(const music::TimedChord& plain, const PitchValues& notes);

}  // namespace chordcl::dsp
