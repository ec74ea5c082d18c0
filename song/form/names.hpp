#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "song/form/network.hpp"

namespace chordcl::form {

/// In the order of the networks' outputs.
enum Name : std::uint8_t {
  Unnamed,
  Intro,
  Verse,
  PreChorus,
  Chorus,
  Bridge,
  Solo,
  Interlude,
  Outro
};
inline constexpr std::array<std::string_view, 9> kNames{
    "", "Intro", "Verse", "Pre-chorus", "Chorus", "Bridge", "Solo", "Interlude", "Outro"};

/// What speaks for each name: a row a section.
Matrix name_cues(const Piece& piece, const BarScores& scores, std::span<const Stretch> sections,
                 std::span<const int> groups);

/// From the logits of each section's names. A group has at most one of the names from `Verse` to
/// `Bridge`, though a section of it may be one of the others.
std::vector<Name> choose_names(Matrix logits, std::span<const int> groups);

/// The intro's music, if it is never sung, is the outro at the end, and an interlude where it
/// returns no longer than it was, after a chorus or before a verse.
void name_returns_of_intro(std::span<Name> names, std::span<const Stretch> sections,
                           std::span<const int> groups);

}  // namespace chordcl::form
