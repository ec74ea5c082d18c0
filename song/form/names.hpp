#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "song/form/network.hpp"

namespace chordcl::form {

/// In the order of the networks' outputs.
enum Name : std::uint8_t { Unnamed, Intro, Verse, PreChorus, Chorus, Bridge, Solo, Outro };
inline constexpr std::array<std::string_view, 8> kNames{"",       "Intro",  "Verse", "Pre-chorus",
                                                        "Chorus", "Bridge", "Solo",  "Outro"};

/// What speaks for each name: a row a section.
Matrix name_cues(const Piece& piece, const BarScores& scores, std::span<const Stretch> sections,
                 std::span<const int> groups);

/// From the logits of each section's names. A group has at most one of the names from `Verse` to
/// `Bridge`, though a section of it may be an intro, a solo or an outro.
std::vector<Name> choose_names(Matrix logits, std::span<const int> groups);

}  // namespace chordcl::form
