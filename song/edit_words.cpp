#include <algorithm>
#include <utility>

#include "chordcl/describe.hpp"
#include "chordcl/edits.hpp"
#include "song/interpret.hpp"

namespace chordcl::edit {

Song set_words(Song song, Lyrics lyrics) {
  Lyrics sung = lyrics;
  std::erase_if(sung, [](const LyricLine& line) { return line.text.empty(); });
  if (is_timed(lyrics) || !is_timed(song.lyrics) || sung.size() != song.lyrics.size()) {
    return with_lyrics(std::move(song), std::move(lyrics));
  }
  for (std::size_t i = 0; i < sung.size(); ++i) {
    LyricLine& line = song.lyrics[i];
    if (line.text != sung[i].text) line = {line.start, line.end, sung[i].text};
  }
  song::name_sections_by_words(song);
  return song;
}

}  // namespace chordcl::edit
