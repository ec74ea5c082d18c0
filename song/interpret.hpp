#pragma once

#include "chordcl/song.hpp"

/// What follows from a song's chords, its evidence if it has any, and what its options give.
namespace chordcl::song {

void find_keys(Song& song);
/// Adds a warning if the chords plainly do not fit the key that the options give.
void warn_of_wrong_key(Song& song);
void find_rhythm(Song& song);
/// Needs the keys and the rhythm. The words count too, if it has them yet.
void find_sections(Song& song);
/// Corrects the sections' names by where timed words are sung, and which return. It needs no
/// evidence, and leaves edited sections alone.
void name_sections_by_words(Song& song);

/// All of them.
inline void interpret(Song& song) {
  find_keys(song);
  warn_of_wrong_key(song);
  find_rhythm(song);
  find_sections(song);
}

}  // namespace chordcl::song
