#include "audio/sound_track.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <stdexcept>
#include <utility>

#include "audio/decoder.hpp"
#include "audio/tags.hpp"

namespace chordcl::audio {
namespace {

Owned<AVFormatContext> open_container(const Ffmpeg& av, AVIOContext* reader) {
  AVFormatContext* container = av.avformat_alloc_context();
  if (container == nullptr) throw std::bad_alloc();
  container->pb = reader;
  AVDictionary* options = nullptr;
  av.av_dict_set(&options, "format_whitelist", container_names().c_str(), 0);
  av.av_dict_set(&options, "protocol_whitelist", "none", 0);
  const int status = av.avformat_open_input(&container, "", nullptr, &options);
  av.av_dict_free(&options);
  if (status >= 0) {
    Owned<AVFormatContext> owned = own(container, av.avformat_close_input);
    // Almost any bytes pass for MP3 with a low score.
    if (container->probe_score >= AVPROBE_SCORE_RETRY &&
        av.avformat_find_stream_info(container, nullptr) >= 0) {
      return owned;
    }
  }
  throw std::runtime_error("not an audio file, or its header is damaged or missing");
}

/// Such as "2 (aac, eng, Commentary)".
std::string describe_track(const Ffmpeg& av, const AVStream& stream, std::size_t number) {
  std::string facts = av.avcodec_get_name(stream.codecpar->codec_id);
  for (const char* key : {"language", "title"}) {
    const AVDictionaryEntry* entry = av.av_dict_get(stream.metadata, key, nullptr, 0);
    if (entry != nullptr && entry->value != std::string_view("und") && is_utf8(entry->value)) {
      facts += fmt::format(", {}", entry->value);
    }
  }
  return fmt::format("{} ({})", number, facts);
}

}  // namespace

SoundTrack::SoundTrack(ByteStream& bytes, std::optional<int> number)
    : bytes_(bytes),
      is_ogg_(bytes.peek(0, 4) == "OggS"),
      reader_(make_reader()),
      file_(open_container(av_, reader_.get())),
      container_(&container_named(file_->iformat->name)) {
  // Some containers tell of a track only where its sound starts.
  if ((file_->ctx_flags & AVFMTCTX_NOHEADER) != 0) {
    while (std::ssize(sound_streams()) < number.value_or(1) && (packet_waits_ = read_packet())) {
    }
  }
  choose(number);
  // Otherwise all tracks are followed to the end, to tell whether the file is whole.
  has_own_length_ = stream_->duration > 0 && !container_->has_one_length;
  for (AVStream* stream : std::span(file_->streams, file_->nb_streams)) {
    if (stream != stream_ && has_own_length_) stream->discard = AVDISCARD_ALL;
  }
}

AVPacket* SoundTrack::next() {
  while (std::exchange(packet_waits_, false) || read_packet()) {
    if (packet_->stream_index == stream_->index) return packet_.get();
  }
  return nullptr;
}

Tags SoundTrack::tags() const {
  Tags tags;
  // Elsewhere a track's title is such as "Stereo".
  const AVDictionary* of_track = is_ogg_ ? stream_->metadata : nullptr;
  for (const AVDictionary* entries :
       {+of_track, static_cast<const AVDictionary*>(file_->metadata)}) {
    for (const AVDictionaryEntry* entry = nullptr;
         (entry = av_.av_dict_get(entries, "", entry, AV_DICT_IGNORE_SUFFIX)) != nullptr;) {
      add_tag(tags, entry->key, entry->value);
    }
  }
  return tags;
}

std::optional<double> SoundTrack::origin() const {
  if (file_->start_time == AV_NOPTS_VALUE) return std::nullopt;
  return static_cast<double>(file_->start_time) / AV_TIME_BASE;
}

std::optional<double> SoundTrack::duration() const {
  if (file_->duration_estimation_method == AVFMT_DURATION_FROM_BITRATE) return std::nullopt;
  // Written to a pipe, it claims the longest length that it can.
  if (container_->name == "avi" && !bytes_.size()) return std::nullopt;
  if (stream_->duration > 0) return to_seconds(stream_->duration, *stream_);
  if (file_->duration <= 0) return std::nullopt;
  return static_cast<double>(file_->duration) / AV_TIME_BASE;
}

std::optional<std::int64_t> SoundTrack::joined_file() const {
  if (is_ogg_) return ogg_link_.end();
  if (bytes_read_ == 0) return std::nullopt;
  return find_joined_file(bytes_, *container_, bytes_read_);
}

Owned<AVIOContext> SoundTrack::make_reader() {
  constexpr int kBufferBytes = 1 << 16;
  const auto read = [](void* user, std::uint8_t* data, int count) {
    auto& track = *static_cast<SoundTrack*>(user);
    const std::int64_t position = track.bytes_.position();
    const std::int64_t allowed =
        track.limit(std::min(position, INT64_MAX - count) + count) - position;
    const std::size_t done = track.bytes_.read(data, std::max<std::int64_t>(allowed, 0));
    return done > 0 ? static_cast<int>(done) : AVERROR_EOF;
  };
  const auto seek = +[](void* user, std::int64_t offset, int whence) {
    auto& track = *static_cast<SoundTrack*>(user);
    return whence == AVSEEK_SIZE ? track.limit(*track.bytes_.size())
                                 : track.bytes_.seek(offset, whence);
  };
  auto* buffer = static_cast<unsigned char*>(av_.av_malloc(kBufferBytes));
  return own(
      av_.avio_alloc_context(buffer, kBufferBytes, 0, this, read, nullptr,
                             bytes_.size() ? seek : nullptr),
      +[](AVIOContext** reader) {
        Ffmpeg::get().av_free((*reader)->buffer);
        Ffmpeg::get().avio_context_free(reader);
      });
}

std::int64_t SoundTrack::limit(std::int64_t offset) noexcept {
  try {
    return is_ogg_ ? ogg_link_.limit(bytes_, offset) : offset;
  } catch (const std::exception&) {
    // It must not pass through FFmpeg. The stream keeps a failure to read for `check`.
    return 0;
  }
}

std::vector<AVStream*> SoundTrack::sound_streams() const {
  std::vector<AVStream*> streams;
  for (AVStream* stream : std::span(file_->streams, file_->nb_streams)) {
    if (stream->codecpar->codec_type == AVMEDIA_TYPE_AUDIO) streams.push_back(stream);
  }
  return streams;
}

void SoundTrack::choose(std::optional<int> number) {
  const std::vector<AVStream*> streams = sound_streams();
  if (streams.empty()) throw std::runtime_error("the file has no sound track");
  check_track(number, std::ssize(streams));
  const int best = av_.av_find_best_stream(file_.get(), AVMEDIA_TYPE_AUDIO, -1, -1, nullptr, 0);
  std::vector<std::string> names;
  int chosen = 0;
  for (int track = 1; track <= std::ssize(streams); ++track) {
    const AVStream& stream = *streams[track - 1];
    if (number.value_or(track) != track) continue;
    if (av_.avcodec_find_decoder(stream.codecpar->codec_id) == nullptr) continue;
    names.push_back(describe_track(av_, stream, track));
    if (chosen == 0 || stream.index == best) chosen = track;
  }
  if (chosen == 0) throw std::runtime_error("FFmpeg has no decoder for this sound track");
  stream_ = streams[chosen - 1];
  if (names.size() > 1) {
    choice_ =
        fmt::format("the file has the sound tracks {}; {} was taken, and --track chooses another",
                    fmt::join(names, ", "), chosen);
  }
}

bool SoundTrack::read_packet() {
  av_.av_packet_unref(packet_.get());
  if (const int status = av_.av_read_frame(file_.get(), packet_.get()); status < 0) {
    failed_ = status != AVERROR_EOF && !is_tag(bytes_.peek(bytes_read_, 12));
    return false;
  }
  // A packet that was put together from parts has no place of its own. In WavPack each part begins
  // like a file.
  bytes_read_ = std::max(bytes_read_, packet_->pos + 1);
  if (container_->name == "wv") bytes_read_ = av_.avio_seek(reader_.get(), 0, SEEK_CUR);
  if (!has_own_length_ && packet_->pts != AV_NOPTS_VALUE) {
    const AVStream& stream = *file_->streams[packet_->stream_index];
    const double stamp = to_seconds(packet_->pts, stream);
    last_stamps_.resize(file_->nb_streams, HUGE_VAL);
    // A picture that states no length lasts as long as the one before.
    const double step = stamp - std::exchange(last_stamps_[stream.index], stamp);
    const double length = packet_->duration > 0 ? to_seconds(packet_->duration, stream) : step;
    seconds_read_ = std::max(seconds_read_, stamp + std::max(length, 0.));
  }
  return true;
}

}  // namespace chordcl::audio
