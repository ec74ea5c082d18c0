#pragma once

#include <filesystem>
#include <string>

#include "chordcl/song.hpp"
#include "chordcl/tags.hpp"

/// A song's title and words, which come from beside its sound.
namespace chordcl {

/// "Blue Moon" for "03 - Blue_Moon.mp3", and "stdin" for "-".
std::string title_from_name(const std::filesystem::path& file);

/// `parse_lyrics` of a file. Throws `FileError`.
Lyrics read_lyrics(const std::filesystem::path& file);

/// `song` with those words in place of its own.
Song with_lyrics(Song song, Lyrics lyrics);

/// Fills in what `song` lacks: its title and artist from the tags or else the file's name, and if
/// its options allow, words from a .lrc file beside the recording or timed ones from the tags.
/// Words that cannot be read become a warning. `Engine` does this for every file.
Song described(Song song, const std::filesystem::path& recording, const Tags& tags);

}  // namespace chordcl
