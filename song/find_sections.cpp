#include "song/interpret.hpp"

namespace chordcl::song {

void find_sections(Song& song) { song.sections.clear(); }

}  // namespace chordcl::song
