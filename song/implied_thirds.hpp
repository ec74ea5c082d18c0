#pragma once

#include <span>

#include "chordcl/song.hpp"

namespace chordcl::song {

/// The chords at `times` were heard without a third. Each gets the third that its key implies, and
/// keeps the model's guess where there is no key.
void imply_thirds(Song& song, std::span<const double> times);

}  // namespace chordcl::song
