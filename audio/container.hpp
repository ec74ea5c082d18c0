#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>

#include "audio/byte_stream.hpp"

namespace chordcl::audio {

enum class Container : std::uint8_t {
  Unknown,
  /// WAV, AIFF and their relatives.
  Wave,
  Caf,
  Flac,
  MpegAudio,
  Ogg,
  /// M4A, and video in MP4 or QuickTime.
  Mp4,
  Matroska,
};

/// By the first bytes, never by the name.
Container identify(ByteStream& bytes);

/// Whether bytes begin a frame of MP3 or MP2.
bool is_mpeg_frame(std::string_view head);

/// Whether bytes begin a block of titles and pictures, which players put around the audio.
bool is_tag(std::string_view head);

/// Whether an Ogg file's last page is whole and says that it is the last. True for a pipe.
bool has_ogg_ending(ByteStream& bytes);

/// The stream and the number of the Ogg page at `offset`, as one count that rises by one a page.
std::optional<std::uint64_t> ogg_page_number(ByteStream& bytes, std::int64_t offset);

/// As in MP4 files that were joined end to end. FFmpeg skips such a header, and so its sound.
bool has_second_mp4_header(ByteStream& bytes);

/// Whether a regular file starts like audio or video. False if it cannot be read.
bool has_audio_signature(const std::filesystem::path& path);

/// Whether a file is named like audio or video, in either case.
bool has_audio_extension(const std::filesystem::path& path);

}  // namespace chordcl::audio
