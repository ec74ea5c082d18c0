#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>
#include <utility>
#include <vector>

#include "audio/clock.hpp"
#include "audio/decoder.hpp"
#include "audio/ogg_pages.hpp"
#include "audio/sound_track.hpp"

namespace chordcl::audio {
namespace {

constexpr std::int64_t kPauseBlockFrames = 4096;

double longest_pause(const SoundTrack& track) {
  // A broadcast's clock jumps where the programme changes.
  if ((track.file().iformat->flags & AVFMT_TS_DISCONT) != 0) return 30;
  return std::max(600., static_cast<double>(track.file().duration) / AV_TIME_BASE);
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
  FfmpegDecoder(ByteStream& bytes, std::optional<int> track)
      : bytes_(bytes),
        track_(bytes, track),
        is_ogg_(track_.container().name == "ogg"),
        clock_(track_.origin(), longest_pause(track_)) {
    const AVStream& stream = track_.stream();
    const AVCodec* codec = av_.avcodec_find_decoder(stream.codecpar->codec_id);
    codec_ = own(av_.avcodec_alloc_context3(codec), av_.avcodec_free_context);
    codec_->pkt_timebase = stream.time_base;
    if (av_.avcodec_parameters_to_context(codec_.get(), stream.codecpar) < 0 ||
        av_.avcodec_open2(codec_.get(), codec, nullptr) < 0) {
      throw std::runtime_error("the sound track's header is damaged");
    }
  }

  std::optional<Block> next() override {
    if (!frame_waits_ && !receive_frame()) return std::nullopt;
    frame_waits_ = due_frames_ > 0;
    Block block{static_cast<double>(frame_->sample_rate), channel_count(*frame_), {}};
    // Frames of silence that are given, or if negative, frames of sound that are dropped.
    const std::int64_t made_up =
        std::clamp<std::int64_t>(due_frames_, -frame_->nb_samples, kPauseBlockFrames);
    due_frames_ -= made_up;
    if (frame_waits_) {
      samples_.assign(made_up * block.channels, 0);
    } else {
      const auto format = static_cast<AVSampleFormat>(frame_->format);
      const AVSampleFormat packed = av_.av_get_packed_sample_fmt(format);
      samples_.resize((frame_->nb_samples + made_up) * block.channels);
      interleaver(packed)(*frame_, format != packed, samples_);
    }
    seconds_ += static_cast<double>(samples_.size()) / block.channels / block.rate;
    block.samples = samples_;
    return block;
  }

  [[nodiscard]] std::optional<double> duration() const override { return track_.duration(); }
  [[nodiscard]] Tags tags() const override { return track_.tags(); }
  [[nodiscard]] std::string choice_of_track() const override { return track_.choice(); }

  [[nodiscard]] Integrity integrity() const override {
    if (damaged_) return track_.container().is_timed ? Integrity::Patched : Integrity::Damaged;
    if (is_ogg_ && !joined_file() && !has_ogg_ending(bytes_)) return Integrity::CutOff;
    // FFmpeg's length for AVI counts empty chunks, and shrinks with a file that is cut.
    if (track_.container().name == "avi") {
      return ends_within_riff_chunk(bytes_) ? Integrity::CutOff : Integrity::Whole;
    }
    // Ogg and broadcasts state no length: FFmpeg takes it from the last stamps that are there.
    const bool states_length =
        !is_ogg_ && track_.file().duration_estimation_method == AVFMT_DURATION_FROM_STREAM;
    const std::optional stated = states_length ? duration() : std::nullopt;
    // Where the length is reached, a failure at the end is a tag.
    const bool ended_early =
        stated ? std::max(seconds_, track_.seconds_read()) + kLengthTolerance < *stated
               : failing_ || track_.failed();
    return ended_early ? Integrity::CutOff : Integrity::Whole;
  }

  [[nodiscard]] std::optional<std::int64_t> joined_file() const override {
    return track_.joined_file();
  }

 private:
  bool receive_frame() {
    for (int status = 0; (status = av_.avcodec_receive_frame(codec_.get(), frame_.get())) < 0;) {
      if (draining_) return false;
      if (status != AVERROR(EAGAIN)) failing_ = true;
      const AVPacket* packet = track_.next();
      draining_ = packet == nullptr;
      if (!draining_ && is_ogg_) follow_pages(*packet);
      if (av_.avcodec_send_packet(codec_.get(), packet) < 0) failing_ = true;
    }
    // A failure with more audio after it is damage; one at the very end is a cut. A broadcast is
    // joined in the middle of a frame.
    if (seconds_ == 0 && track_.container().is_timed) failing_ = false;
    if (!draining_ && failing_) damaged_ = true;
    if (track_.container().is_timed) follow_clock();
    return true;
  }

  /// FFmpeg passes over damaged pages without a word. Their numbers tell; their times do not,
  /// since encoders copy jumps from their input.
  void follow_pages(const AVPacket& packet) {
    constexpr int kSmallestSpanningPacket = 4000;
    if (std::exchange(page_offset_, packet.pos) != packet.pos) {
      const std::optional page = ogg_page_number(bytes_, page_offset_);
      if (page && page_ && *page > *page_ + 1 && !may_span_pages_) damaged_ = true;
      page_ = page;
      may_span_pages_ = false;
    }
    may_span_pages_ = may_span_pages_ || packet.size >= kSmallestSpanningPacket;
  }

  void follow_clock() {
    std::optional<double> stamp;
    if (frame_->pts != AV_NOPTS_VALUE) stamp = to_seconds(frame_->pts, track_.stream());
    const double rate = std::max(frame_->sample_rate, 1);
    due_frames_ += std::llround(clock_.place(stamp, frame_->nb_samples / rate) * rate);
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
  SoundTrack track_;
  bool is_ogg_;
  Clock clock_;
  Owned<AVCodecContext> codec_;
  Owned<AVFrame> frame_ = own(av_.av_frame_alloc(), av_.av_frame_free);
  std::vector<float> samples_;
  double seconds_ = 0;
  /// Silence that is due before `frame_`, or if negative, sound to drop.
  std::int64_t due_frames_ = 0;
  bool frame_waits_ = false;
  std::int64_t page_offset_ = -1;
  std::optional<std::uint64_t> page_;
  bool may_span_pages_ = false;
  bool draining_ = false;
  bool failing_ = false;
  bool damaged_ = false;
};

}  // namespace

std::unique_ptr<Decoder> open_with_ffmpeg(ByteStream& bytes, std::optional<int> track) {
  return std::make_unique<FfmpegDecoder>(bytes, track);
}

}  // namespace chordcl::audio
