#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "audio/byte_stream.hpp"

namespace chordcl::audio {

enum class Library : std::uint8_t { Ffmpeg, Sndfile, Flac, Mpg123 };

/// A row of the one table of what can be read.
struct Container {
  /// FFmpeg's name for it.
  std::string_view name;
  /// Each between two dots.
  std::string_view extensions = {};
  /// First bytes, where a question mark stands for any. Without one, FFmpeg recognises the file.
  std::array<std::string_view, 6> signatures = {};
  Library library = Library::Ffmpeg;
  /// Whether packets carry their own times, so that sound can start late or pause.
  bool is_timed = false;
  /// Whether it states one length for all its tracks.
  bool has_one_length = false;
  /// Whether it cannot be read from front to back, as from a pipe.
  bool needs_seeking = false;
};

/// By the bytes at `offset`, never by the name. Null if no signature fits.
const Container* identify(ByteStream& bytes, std::int64_t offset = 0);

/// The row for one of FFmpeg's readers, whose name may be a list. It must be in the table.
const Container& container_named(std::string_view name);
/// All of their names, with commas.
std::string container_names();

/// Whether the bytes are plainly text, a picture or a document.
bool is_other_kind(ByteStream& bytes);

/// With its dot, in lower case.
std::string lower_extension(const std::filesystem::path& path);
/// Whether a file is named like audio or video.
bool has_audio_extension(const std::filesystem::path& path);

/// Whether bytes begin a frame of MP3 or MP2.
bool is_mpeg_frame(std::string_view head);

/// The same as `identify`, after any ID3 tags: those of the file before, and its own.
const Container* begins_file(ByteStream& bytes, std::int64_t offset);

/// Where another file begins that was joined on, given where the sound of this one ends.
std::optional<std::int64_t> find_joined_file(ByteStream& bytes, const Container& container,
                                             std::int64_t sound_end);
/// The same for MP4, whose reader must not see it.
std::optional<std::int64_t> find_joined_mp4(ByteStream& bytes);

/// Whether a file is shorter than its outermost chunks say. False for a pipe.
bool ends_within_riff_chunk(ByteStream& bytes);

}  // namespace chordcl::audio
