#pragma once

#include <filesystem>

#include "chordcl/song.hpp"

/// A song that was saved as JSON, taken up again.
namespace chordcl {

/// Whether a file is named like one.
bool is_saved_song(const std::filesystem::path& file);

/// `parse_song` of a file. Throws `FileError`.
Song read_song(const std::filesystem::path& file);

/// The part of `song` from the excerpt's start to its end. Throws `UsageError` if there is none.
Song cropped(Song song, const Excerpt& excerpt);

/// `song` with the key, the tempo and the metre that `options` give, if any. With `Song::evidence`
/// its beats are found afresh. Without, it keeps them, or half or twice as many; for any other
/// tempo they are a metronome's, with a warning.
Song with_hints(Song song, const AnalysisOptions& options);

}  // namespace chordcl
