#pragma once

#include <filesystem>
#include <string>

namespace chordcl::audio {

/// The sound of any file that can be analysed, from `start` to `end` seconds, as MP3 at a constant
/// bit rate: every browser plays that, and seeks in it exactly. Long recordings get fewer bits a
/// second. Throws `std::runtime_error`.
std::string encode_mp3(const std::filesystem::path& path, double start, double end);

}  // namespace chordcl::audio
