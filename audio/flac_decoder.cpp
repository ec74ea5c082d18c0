#include <FLAC/stream_decoder.h>

#include <cmath>
#include <stdexcept>
#include <utility>
#include <vector>

#include "audio/container.hpp"
#include "audio/decoder.hpp"
#include "audio/tags.hpp"

namespace chordcl::audio {
namespace {

class FlacDecoder final : public Decoder {
 public:
  explicit FlacDecoder(ByteStream& bytes) : bytes_(bytes) {
    if (!handle_) throw std::bad_alloc();
    FLAC__stream_decoder_set_metadata_respond(get(), FLAC__METADATA_TYPE_VORBIS_COMMENT);
    FLAC__stream_decoder_init_stream(get(), on_read, on_seek, on_tell, on_length, on_end, on_frame,
                                     on_header, on_error, this);
    if (FLAC__stream_decoder_process_until_end_of_metadata(get()) == 0 ||
        header_.sample_rate == 0) {
      throw std::runtime_error("the header is damaged or cut off");
    }
  }

  std::optional<Block> next() override {
    while (frames_.empty()) {
      if (meets_joined_file() ||
          FLAC__stream_decoder_get_state(get()) >= FLAC__STREAM_DECODER_END_OF_STREAM ||
          FLAC__stream_decoder_process_single(get()) == 0) {
        return std::nullopt;
      }
    }
    std::swap(frames_, handed_out_);
    frames_.clear();
    return Block{rate_, channels_, handed_out_};
  }

  double skip(double seconds) override {
    const double reachable = std::min(seconds, duration().value_or(0) - 1);
    if (!bytes_.size() || reachable <= 0) return 0;
    const auto frame = static_cast<std::uint64_t>(reachable * header_.sample_rate);
    const bool found = FLAC__stream_decoder_seek_absolute(get(), frame) != 0;
    failing_ = damaged_ = false;
    if (!found) {
      FLAC__stream_decoder_reset(get());
      return 0;
    }
    const double skipped = static_cast<double>(frame) / header_.sample_rate;
    seconds_ += skipped;
    return skipped;
  }

  [[nodiscard]] std::optional<double> duration() const override {
    if (header_.total_samples == 0) return std::nullopt;
    return static_cast<double>(header_.total_samples) / header_.sample_rate;
  }

  [[nodiscard]] Tags tags() const override { return tags_; }

  [[nodiscard]] std::optional<std::int64_t> joined_file() const override { return joined_file_; }

  [[nodiscard]] Integrity integrity() const override {
    if (damaged_) return Integrity::Damaged;
    if (joined_file_) return Integrity::Whole;
    // libFLAC 1.3 stops at the stated length, whatever follows.
    const bool bytes_remain = !bytes_.peek(bytes_.position(), 1).empty();
    const bool ended_early = duration() ? seconds_ + kLengthTolerance < *duration() : failing_;
    return ended_early || bytes_remain ? Integrity::CutOff : Integrity::Whole;
  }

 private:
  using Handle = const FLAC__StreamDecoder*;

  [[nodiscard]] FLAC__StreamDecoder* get() const { return handle_.get(); }
  static FlacDecoder& self(void* user) { return *static_cast<FlacDecoder*>(user); }

  bool meets_joined_file() {
    FLAC__uint64 offset = 0;
    if (seconds_ + kLengthTolerance >= duration().value_or(0) &&
        FLAC__stream_decoder_get_decode_position(get(), &offset) != 0 &&
        begins_file(bytes_, static_cast<std::int64_t>(offset)) != nullptr) {
      joined_file_ = offset;
    }
    return joined_file_.has_value();
  }

  static auto on_read(Handle, FLAC__byte* data, std::size_t* count, void* user)
      -> FLAC__StreamDecoderReadStatus {
    *count = self(user).bytes_.read(data, *count);
    return *count > 0 ? FLAC__STREAM_DECODER_READ_STATUS_CONTINUE
                      : FLAC__STREAM_DECODER_READ_STATUS_END_OF_STREAM;
  }

  static FLAC__StreamDecoderSeekStatus on_seek(Handle, FLAC__uint64 offset, void* user) {
    self(user).bytes_.seek(static_cast<std::int64_t>(offset), SEEK_SET);
    return FLAC__STREAM_DECODER_SEEK_STATUS_OK;
  }

  static FLAC__StreamDecoderTellStatus on_tell(Handle, FLAC__uint64* offset, void* user) {
    *offset = self(user).bytes_.position();
    return FLAC__STREAM_DECODER_TELL_STATUS_OK;
  }

  static FLAC__StreamDecoderLengthStatus on_length(Handle, FLAC__uint64* length, void* user) {
    *length = self(user).bytes_.size().value_or(0);
    return FLAC__STREAM_DECODER_LENGTH_STATUS_OK;
  }

  /// `on_read` tells the end.
  static FLAC__bool on_end(Handle, void* /*user*/) { return 0; }

  static void on_header(Handle, const FLAC__StreamMetadata* block, void* user) {
    if (block->type == FLAC__METADATA_TYPE_STREAMINFO) {
      self(user).header_ = block->data.stream_info;
      return;
    }
    const auto& comments = block->data.vorbis_comment;
    for (const auto& [length, entry] : std::span(comments.comments, comments.num_comments)) {
      const std::string_view text(reinterpret_cast<const char*>(entry), length);
      const std::size_t sign = text.find('=');
      if (sign != text.npos) add_tag(self(user).tags_, text.substr(0, sign), text.substr(sign + 1));
    }
  }

  static void on_error(Handle, FLAC__StreamDecoderErrorStatus /*status*/, void* user) {
    self(user).failing_ = true;
  }

  static auto on_frame(Handle, const FLAC__Frame* frame, const FLAC__int32* const* planes,
                       void* user) -> FLAC__StreamDecoderWriteStatus {
    self(user).append(frame->header, planes);
    return FLAC__STREAM_DECODER_WRITE_STATUS_CONTINUE;
  }

  /// One step can bring several frames: libFLAC puts silence in place of lost ones.
  void append(const FLAC__FrameHeader& frame, const FLAC__int32* const* planes) {
    // After a file that was cut, the next one's header looks like damage, and the count restarts.
    if (std::exchange(failing_, false) && frame.number.sample_number > 0) damaged_ = true;
    if (std::cmp_not_equal(channels_, frame.channels)) frames_.clear();
    channels_ = frame.channels;
    rate_ = frame.sample_rate;
    seconds_ += frame.blocksize / rate_;
    const float scale = std::ldexp(2.F, -static_cast<int>(frame.bits_per_sample));
    const std::size_t kept = frames_.size();
    frames_.resize(kept + frame.blocksize * frame.channels);
    for (std::size_t channel = 0; channel < frame.channels; ++channel) {
      float* samples = frames_.data() + kept + channel;
      for (std::size_t index = 0; index < frame.blocksize; ++index) {
        samples[index * frame.channels] = static_cast<float>(planes[channel][index]) * scale;
      }
    }
  }

  ByteStream& bytes_;
  std::unique_ptr<FLAC__StreamDecoder, void (*)(FLAC__StreamDecoder*)> handle_{
      FLAC__stream_decoder_new(), FLAC__stream_decoder_delete};
  FLAC__StreamMetadata_StreamInfo header_{};
  Tags tags_;
  std::optional<std::int64_t> joined_file_;
  double rate_ = 0;
  int channels_ = 0;
  std::vector<float> frames_;
  std::vector<float> handed_out_;
  double seconds_ = 0;
  bool failing_ = false;
  bool damaged_ = false;
};

}  // namespace

std::unique_ptr<Decoder> open_with_libflac(ByteStream& bytes) {
  return std::make_unique<FlacDecoder>(bytes);
}

}  // namespace chordcl::audio
