#pragma once

#include <optional>
#include <span>

#include "chordcl/music/rhythm.hpp"
#include "chordcl/music/timed_chord.hpp"
#include "song/onsets.hpp"

namespace chordcl::music {

/// Beats and bars, or nothing for music without a steady pulse. With a hinted tempo the beats
/// follow the music within 12% of it, whether or not a pulse is heard.
std::optional<Rhythm> track_rhythm(const Onsets& onsets, std::span<const TimedChord> chords,
                                   const RhythmHints& hints);

}  // namespace chordcl::music
