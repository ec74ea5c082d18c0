#include <stdexcept>

#include "chordcl/describe.hpp"
#include "chordcl/errors.hpp"
#include "chordcl/formats.hpp"
#include "tests/fuzz/targets.hpp"
#include "tests/sheet/songs.hpp"

namespace chordcl::test {
namespace {

/// Hours of bars are only slow.
constexpr double kLongestFuzzedSong = 300;

void write_everything(const Song& song) {
  const Sheet sheet = arrange(song, {.display = {.transpose = 3}});
  for (const Format& format : all_formats()) {
    if (format.name != "html" || !song.lyrics.empty()) format.write(sheet);
  }
  const Song again = parse_song(format_named("json")->write(sheet));
  if (again.lyrics != sheet.song.lyrics) throw std::logic_error("saved words come back");
}

}  // namespace

void try_song(std::string_view bytes) {
  Song song;
  try {
    song = parse_song(bytes);
  } catch (const FormatError&) {
    return;
  }
  if (!song.rhythm ||
      (song.rhythm->beats.back().time < kLongestFuzzedSong && song.end < kLongestFuzzedSong))
    write_everything(song);
}

void try_lyrics(std::string_view bytes) {
  static const Song kSong = song_of_parts({{"A", "Verse", "C G Am F"}, {"B", "", "F G C C"}});
  Lyrics lyrics;
  try {
    lyrics = parse_lyrics(bytes);
  } catch (const FormatError&) {
    return;
  }
  write_everything(with_lyrics(kSong, lyrics));
}

}  // namespace chordcl::test
