#pragma once

#include <cstdint>
#include <optional>

#include "audio/byte_stream.hpp"

/// What FFmpeg does not tell of an Ogg file.
namespace chordcl::audio {

/// Whether the last page is whole and says that it is the last. True for a pipe.
bool has_ogg_ending(ByteStream& bytes);

/// The number of the page that starts at `offset`, if one does.
std::optional<std::uint64_t> ogg_page_number(ByteStream& bytes, std::int64_t offset);

/// Finds where the first file of a chain ends. FFmpeg goes on into the next, but loses sound or
/// time if that has another codec or rate.
class OggLink {
 public:
  /// `offset`, or the link's end if that comes before. Reads up to there.
  std::int64_t limit(ByteStream& bytes, std::int64_t offset);

  /// Where the next file begins, once `limit` has met it.
  [[nodiscard]] std::optional<std::int64_t> end() const { return end_; }

 private:
  std::int64_t next_page_ = 0;
  bool is_past_first_pages_ = false;
  bool is_finished_ = false;
  std::optional<std::int64_t> end_;
};

}  // namespace chordcl::audio
