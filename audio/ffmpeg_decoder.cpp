#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <stdexcept>
#include <utility>
#include <vector>

#include "audio/container.hpp"
#include "audio/decoder.hpp"
#include "audio/ffmpeg.hpp"

namespace chordcl::audio {
namespace {

/// Containers that hold their own audio. Playlists, which name other files and hosts, are not here.
constexpr const char* kContainers =
    "aac,ac3,aiff,amr,ape,asf,au,avi,caf,dsf,dts,eac3,flac,flv,iff,loas,matroska,mov,mp3,mpc,mpc8,"
    "mpeg,mpegts,mxf,nistsphere,nut,ogg,rm,shn,tak,truehd,tta,voc,w64,wav,wv";

/// Shorter steps in the timestamps are rounding, and longer ones a clock that was reset.
constexpr double kShortestPause = 0.06;
constexpr double kLongestPause = 600;
constexpr std::int64_t kPauseBlockFrames = 4096;

template <typename Object>
using Owned = std::unique_ptr<Object, std::function<void(Object*)>>;

template <typename Object>
Owned<Object> own(Object* object, void (*release)(Object**)) {
  if (object == nullptr) throw std::bad_alloc();
  return {object, [release](Object* owned) { release(&owned); }};
}

Owned<AVIOContext> make_reader(const Ffmpeg& av, ByteStream& bytes) {
  constexpr int kBufferBytes = 1 << 16;
  const auto read = [](void* user, std::uint8_t* data, int count) {
    const std::size_t done = static_cast<ByteStream*>(user)->read(data, count);
    return done > 0 ? static_cast<int>(done) : AVERROR_EOF;
  };
  const auto seek = +[](void* user, std::int64_t offset, int whence) {
    auto& stream = *static_cast<ByteStream*>(user);
    return whence == AVSEEK_SIZE ? stream.size().value_or(-1) : stream.seek(offset, whence);
  };
  auto* buffer = static_cast<unsigned char*>(av.av_malloc(kBufferBytes));
  return own(
      av.avio_alloc_context(buffer, kBufferBytes, 0, &bytes, read, nullptr,
                            bytes.size() ? seek : nullptr),
      +[](AVIOContext** reader) {
        Ffmpeg::get().av_free((*reader)->buffer);
        Ffmpeg::get().avio_context_free(reader);
      });
}

Owned<AVFormatContext> open_container(const Ffmpeg& av, AVIOContext* reader) {
  AVFormatContext* container = av.avformat_alloc_context();
  if (container == nullptr) throw std::bad_alloc();
  container->pb = reader;
  AVDictionary* options = nullptr;
  av.av_dict_set(&options, "format_whitelist", kContainers, 0);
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

/// The timestamp, in seconds, at which a player's clock shows 0.
std::optional<double> start_stamp(const AVFormatContext& container) {
  if (container.start_time == AV_NOPTS_VALUE) return std::nullopt;
  return static_cast<double>(container.start_time) / AV_TIME_BASE;
}

int channel_count(const AVFrame& frame) {
#if LIBAVUTIL_VERSION_INT >= AV_VERSION_INT(57, 28, 100)
  return frame.ch_layout.nb_channels;
#else
  return frame.channels;
#endif
}

template <typename Sample>
void interleave(const AVFrame& frame, bool planar, std::vector<float>& samples) {
  // Unsigned samples rest at half their range.
  constexpr float kZero = std::is_unsigned_v<Sample> ? 128 : 0;
  constexpr auto kLargest = static_cast<double>(std::numeric_limits<Sample>::max());
  constexpr float kScale = std::is_integral_v<Sample> ? 1 / (kLargest - kZero) : 1;
  const std::size_t planes = planar ? channel_count(frame) : 1;
  const std::size_t length = samples.size() / planes;
  for (std::size_t plane = 0; plane < planes; ++plane) {
    const auto* values = reinterpret_cast<const Sample*>(frame.extended_data[plane]);
    for (std::size_t index = 0; index < length; ++index) {
      samples[index * planes + plane] = (static_cast<float>(values[index]) - kZero) * kScale;
    }
  }
}

class FfmpegDecoder final : public Decoder {
 public:
  explicit FfmpegDecoder(ByteStream& bytes)
      : bytes_(bytes),
        kind_(identify(bytes)),
        lacks_ending_(kind_ == Container::Ogg && !has_ogg_ending(bytes)),
        reader_(make_reader(av_, bytes)),
        container_(open_container(av_, reader_.get())) {
    // FFmpeg 5 made the codec constant.
    std::conditional_t<(LIBAVFORMAT_VERSION_MAJOR >= 59), const AVCodec*, AVCodec*> codec = nullptr;
    const int index =
        av_.av_find_best_stream(container_.get(), AVMEDIA_TYPE_AUDIO, -1, -1, &codec, 0);
    if (index == AVERROR_STREAM_NOT_FOUND) throw std::runtime_error("the file has no sound track");
    if (index < 0) throw std::runtime_error("FFmpeg has no decoder for this sound track");
    stream_ = container_->streams[index];
    // Matroska states one length for all its tracks, so there they are all followed to the end.
    for (AVStream* stream : std::span(container_->streams, container_->nb_streams)) {
      if (stream != stream_ && stream_->duration > 0) stream->discard = AVDISCARD_ALL;
    }
    codec_ = own(av_.avcodec_alloc_context3(codec), av_.avcodec_free_context);
    codec_->pkt_timebase = stream_->time_base;
    if (av_.avcodec_parameters_to_context(codec_.get(), stream_->codecpar) < 0 ||
        av_.avcodec_open2(codec_.get(), codec, nullptr) < 0) {
      throw std::runtime_error("the sound track's header is damaged");
    }
  }

  std::optional<Block> next() override {
    if (!frame_waits_ && !receive_frame()) return std::nullopt;
    frame_waits_ = pause_frames_ > 0;
    Block block{static_cast<double>(frame_->sample_rate), channel_count(*frame_), {}};
    const std::int64_t frames =
        frame_waits_ ? std::min(pause_frames_, kPauseBlockFrames) : frame_->nb_samples;
    samples_.resize(frames * block.channels);
    if (frame_waits_) {
      std::ranges::fill(samples_, 0);
      pause_frames_ -= frames;
    } else {
      const auto format = static_cast<AVSampleFormat>(frame_->format);
      const AVSampleFormat packed = av_.av_get_packed_sample_fmt(format);
      interleaver(packed)(*frame_, format != packed, samples_);
    }
    seconds_ += static_cast<double>(frames) / block.rate;
    block.samples = samples_;
    return block;
  }

  [[nodiscard]] std::optional<double> duration() const override {
    if (container_->duration_estimation_method == AVFMT_DURATION_FROM_BITRATE) return std::nullopt;
    if (stream_->duration > 0) return to_seconds(stream_->duration, *stream_);
    if (container_->duration <= 0) return std::nullopt;
    return static_cast<double>(container_->duration) / AV_TIME_BASE;
  }

  [[nodiscard]] Integrity integrity() const override {
    if (kind_ == Container::Mp4 && has_second_mp4_header(bytes_)) return Integrity::JoinedMp4;
    if (damaged_) return Integrity::Damaged;
    // Ogg states no length: FFmpeg takes it from the last page that is there.
    const std::optional stated = kind_ == Container::Ogg ? std::nullopt : duration();
    // Where the length is reached, a failure at the end is a tag.
    const bool ended_early =
        stated ? std::max(seconds_, packets_end_) + kLengthTolerance < *stated : failing_;
    return ended_early || lacks_ending_ ? Integrity::CutOff : Integrity::Whole;
  }

 private:
  static double to_seconds(std::int64_t ticks, const AVStream& stream) {
    return static_cast<double>(ticks) * av_q2d(stream.time_base);
  }

  bool receive_frame() {
    for (int status = 0; (status = av_.avcodec_receive_frame(codec_.get(), frame_.get())) < 0;) {
      if (draining_) return false;
      if (status != AVERROR(EAGAIN)) failing_ = true;
      send_packet();
    }
    // A failure with more audio after it is damage; one at the very end is a cut.
    if (!draining_ && failing_) damaged_ = true;
    if (kind_ == Container::Mp4 || kind_ == Container::Matroska) follow_clock();
    return true;
  }

  void send_packet() {
    int status = 0;
    do {
      av_.av_packet_unref(packet_.get());
      status = av_.av_read_frame(container_.get(), packet_.get());
      if (status >= 0 && packet_->pts != AV_NOPTS_VALUE && stream_->duration <= 0) {
        const AVStream& stream = *container_->streams[packet_->stream_index];
        packets_end_ = std::max(
            packets_end_, to_seconds(packet_->pts, stream) + to_seconds(packet_->duration, stream));
      }
    } while (status >= 0 && packet_->stream_index != stream_->index);
    draining_ = status < 0;
    if (!draining_ && kind_ == Container::Ogg) follow_pages();
    if (draining_ && status != AVERROR_EOF) failing_ = true;
    if (av_.avcodec_send_packet(codec_.get(), draining_ ? nullptr : packet_.get()) < 0) {
      failing_ = true;
    }
  }

  /// FFmpeg passes over damaged pages without a word. Their numbers tell; their times do not,
  /// since encoders copy jumps from their input.
  void follow_pages() {
    constexpr std::uint64_t kMostLostPages = 1 << 20;
    constexpr int kSmallestSpanningPacket = 4000;
    if (std::exchange(page_offset_, packet_->pos) != packet_->pos) {
      const std::optional page = ogg_page_number(bytes_, page_offset_);
      if (page && page_ && *page > *page_ + 1 && *page - *page_ < kMostLostPages) damaged_ = true;
      page_ = page;
    }
    if (packet_->size >= kSmallestSpanningPacket) page_.reset();
  }

  /// Keeps a video's own times where its sound starts late or pauses.
  void follow_clock() {
    if (frame_->pts == AV_NOPTS_VALUE) return;
    const double stamp = to_seconds(frame_->pts, *stream_);
    const double gap = stamp - expected_stamp_.value_or(stamp);
    expected_stamp_ = stamp + static_cast<double>(frame_->nb_samples) / frame_->sample_rate;
    if (gap > kShortestPause && gap < kLongestPause) {
      pause_frames_ = std::lround(gap * frame_->sample_rate);
    }
  }

  static auto interleaver(AVSampleFormat packed) -> decltype(&interleave<float>) {
    switch (packed) {
      case AV_SAMPLE_FMT_U8:
        return interleave<std::uint8_t>;
      case AV_SAMPLE_FMT_S16:
        return interleave<std::int16_t>;
      case AV_SAMPLE_FMT_S32:
        return interleave<std::int32_t>;
      case AV_SAMPLE_FMT_S64:
        return interleave<std::int64_t>;
      case AV_SAMPLE_FMT_DBL:
        return interleave<double>;
      default:
        return interleave<float>;
    }
  }

  const Ffmpeg& av_ = Ffmpeg::get();
  ByteStream& bytes_;
  Container kind_;
  bool lacks_ending_;
  Owned<AVIOContext> reader_;
  Owned<AVFormatContext> container_;
  const AVStream* stream_ = nullptr;
  Owned<AVCodecContext> codec_;
  Owned<AVPacket> packet_ = own(av_.av_packet_alloc(), av_.av_packet_free);
  Owned<AVFrame> frame_ = own(av_.av_frame_alloc(), av_.av_frame_free);
  std::vector<float> samples_;
  double seconds_ = 0;
  double packets_end_ = 0;
  std::optional<double> expected_stamp_ = start_stamp(*container_);
  /// Silence that is due before `frame_`.
  std::int64_t pause_frames_ = 0;
  bool frame_waits_ = false;
  std::int64_t page_offset_ = -1;
  std::optional<std::uint64_t> page_;
  bool draining_ = false;
  bool failing_ = false;
  bool damaged_ = false;
};

}  // namespace

std::unique_ptr<Decoder> open_with_ffmpeg(ByteStream& bytes) {
  return std::make_unique<FfmpegDecoder>(bytes);
}

}  // namespace chordcl::audio
