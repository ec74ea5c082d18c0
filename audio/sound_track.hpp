#pragma once

#include <optional>
#include <string>
#include <vector>

#include "audio/container.hpp"
#include "audio/ffmpeg.hpp"
#include "audio/ogg_pages.hpp"
#include "chordcl/tags.hpp"

namespace chordcl::audio {

/// The packets of one sound track of a file, as FFmpeg reads them.
class SoundTrack {
 public:
  /// `number` counts the sound tracks from 1. Without it, the one that a player would choose.
  SoundTrack(ByteStream& bytes, std::optional<int> number);
  SoundTrack(const SoundTrack&) = delete;
  SoundTrack& operator=(const SoundTrack&) = delete;

  /// Null at the end. Valid until the next call.
  AVPacket* next();

  [[nodiscard]] const Container& container() const { return *container_; }
  [[nodiscard]] const AVFormatContext& file() const { return *file_; }
  [[nodiscard]] const AVStream& stream() const { return *stream_; }
  [[nodiscard]] Tags tags() const;
  /// Names the tracks, if one of several was taken unasked.
  [[nodiscard]] const std::string& choice() const { return choice_; }

  /// The stamp, in seconds, at which a player's clock shows 0.
  [[nodiscard]] std::optional<double> origin() const;
  /// In seconds, as the file states it or its last stamps suggest.
  [[nodiscard]] std::optional<double> duration() const;

  /// Whether the end was a failure to read.
  [[nodiscard]] bool failed() const { return failed_; }
  /// How far all tracks have come, where the file's length is not this track's own.
  [[nodiscard]] double seconds_read() const { return seconds_read_; }
  /// At the end: where a file begins that was joined on.
  [[nodiscard]] std::optional<std::int64_t> joined_file() const;

 private:
  Owned<AVIOContext> make_reader();
  std::int64_t limit(std::int64_t offset) noexcept;
  [[nodiscard]] std::vector<AVStream*> sound_streams() const;
  void choose(std::optional<int> number);
  bool read_packet();

  const Ffmpeg& av_ = Ffmpeg::get();
  ByteStream& bytes_;
  bool is_ogg_;
  OggLink ogg_link_;
  Owned<AVIOContext> reader_;
  Owned<AVFormatContext> file_;
  const Container* container_;
  const AVStream* stream_ = nullptr;
  std::string choice_;
  Owned<AVPacket> packet_ = own(av_.av_packet_alloc(), av_.av_packet_free);
  bool packet_waits_ = false;
  bool has_own_length_ = false;
  bool failed_ = false;
  std::vector<double> last_stamps_;
  double seconds_read_ = 0;
  /// A place within or just after the last packet.
  std::int64_t bytes_read_ = 0;
};

}  // namespace chordcl::audio
