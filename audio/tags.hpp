#pragma once

#include <string>
#include <string_view>

#include "audio/byte_stream.hpp"
#include "chordcl/tags.hpp"

namespace chordcl::audio {

bool is_utf8(std::string_view text);

/// Keeps `value` if `key` names one of `Tags` that is still empty. Keys are Vorbis comments' or
/// FFmpeg's, in either case.
void add_tag(Tags& tags, std::string_view key, std::string_view value);
/// Fills what is empty in `tags`.
void add_tags(Tags& tags, const Tags& more);

/// Whether bytes begin a block of titles and pictures, which players put around the audio.
bool is_tag(std::string_view head);

/// Makes `bytes` begin after any tags and padding in front, and returns what they say.
Tags strip_leading_tags(ByteStream& bytes);

}  // namespace chordcl::audio
