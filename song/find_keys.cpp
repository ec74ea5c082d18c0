#include "song/interpret.hpp"
#include "song/key_finder.hpp"

namespace chordcl::song {

void find_keys(Song& song) {
  song.keys = song.options.key
                  ? std::vector<music::TimedKey>{{song.start, song.end, *song.options.key}}
                  : keys_of(harmonies_of(song.chords, song.evidence.get(), song.start), song.start,
                            song.end);
}

}  // namespace chordcl::song
