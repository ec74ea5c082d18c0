#pragma once

#include <string_view>

namespace chordcl::test {

/// Gives `bytes` to a parser: "label", "lab", "cache" or "audio". It may refuse them, but if it
/// breaks a promise, this throws `std::logic_error`.
void try_parser(std::string_view parser, std::string_view bytes);

// In song_targets.cpp.
void try_song(std::string_view bytes);
void try_lyrics(std::string_view bytes);

}  // namespace chordcl::test
