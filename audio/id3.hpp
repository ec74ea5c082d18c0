#pragma once

#include <string_view>

#include "chordcl/tags.hpp"

namespace chordcl::audio {

inline constexpr std::size_t kId3v1Bytes = 128;

/// The size of the whole ID3 tag, of either version, that `head` begins, or 0.
std::size_t id3_size(std::string_view head);

/// What an ID3v2 tag says, or the 128 bytes of an ID3v1 tag. Nothing for other bytes.
Tags read_id3(std::string_view tag);

}  // namespace chordcl::audio
