#pragma once

#include <span>

#include "chordcl/corrections.hpp"

// Warnings for what a person gave that seems to belong to another song.

namespace chordcl::song {

/// `song` still has the chords that were heard, and `corrected` are those that will replace them.
void warn_of_other_song(Song& song, const Corrections& corrections,
                        std::span<const music::TimedChord> corrected);

}  // namespace chordcl::song
