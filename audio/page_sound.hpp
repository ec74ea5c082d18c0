#pragma once

#include <cstddef>
#include <optional>

#include "audio/byte_stream.hpp"
#include "chordcl/excerpt.hpp"
#include "chordcl/sound.hpp"

/// An excerpt as browsers play it. Its 0 is the excerpt's start. Errors are `std::runtime_error`s.
namespace chordcl::audio {

inline constexpr double kLongestPageHours = 10;
/// Larger sound is encoded again with fewer bits.
inline constexpr std::size_t kLargestCopiedSound = 60'000'000;

/// The file's own MP3 or AAC. Nothing for other sound, and where a copy would not keep the file's
/// times, as after a late start, a hole or a joint.
std::optional<Sound> copy_sound(ByteStream& bytes, const Excerpt& excerpt);

/// Anything that can be analysed, as MP3. Long recordings get fewer bits a second.
Sound encode_sound(ByteStream& bytes, const Excerpt& excerpt);

}  // namespace chordcl::audio
