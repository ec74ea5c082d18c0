#include <mpg123.h>

#include <cmath>
#include <stdexcept>

#include "audio/container.hpp"
#include "audio/decoder.hpp"
#include "audio/id3.hpp"
#include "audio/tags.hpp"

namespace chordcl::audio {
namespace {

// mpg123 can mix down and decimate as it decodes, but that saves only a tenth of its time, and
// channels in opposite polarity would cancel.
class Mpg123Decoder final : public Decoder {
 public:
  explicit Mpg123Decoder(ByteStream& bytes) : bytes_(bytes) {
    if (!handle_) throw std::bad_alloc();
    mpg123_param(get(), MPG123_ADD_FLAGS, MPG123_QUIET | MPG123_FORCE_FLOAT | MPG123_SKIP_ID3V2, 0);
    // Joined files have tags and pictures in their middle.
    mpg123_param(get(), MPG123_RESYNC_LIMIT, -1, 0);
    mpg123_replace_reader_handle(
        get(),
        [](void* user, void* data, std::size_t count) {
          return static_cast<ssize_t>(static_cast<ByteStream*>(user)->read(data, count));
        },
        [](void* user, off_t offset, int whence) -> off_t {
          return static_cast<ByteStream*>(user)->seek(offset, whence);
        },
        nullptr);
    if (mpg123_open_handle(get(), &bytes) != MPG123_OK || !read_format()) {
      throw std::runtime_error("the file holds no readable MP3 audio");
    }
    duration_ = static_cast<double>(mpg123_length(get())) / static_cast<double>(rate_);
    // Without the encoder's own header, that is a guess from the first frame's bit rate.
    long encoder_delay = -1;
    mpg123_getstate(get(), MPG123_ENC_DELAY, &encoder_delay, nullptr);
    duration_is_exact_ = encoder_delay >= 0;
  }

  std::optional<Block> next() override {
    while (!joined_file_) {
      unsigned char* data = nullptr;
      std::size_t size = 0;
      const int status = mpg123_decode_frame(get(), nullptr, &data, &size);
      if (status == MPG123_NEW_FORMAT && read_format()) continue;
      if (status != MPG123_OK) return std::nullopt;
      follow_frame();
      const std::span samples(reinterpret_cast<float*>(data), size / sizeof(float));
      const auto rate = static_cast<double>(rate_);
      seconds_ += static_cast<double>(samples.size()) / channels_ / rate;
      if (size > 0) return Block{rate, channels_, samples};
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<double> duration() const override {
    return duration_ > 0 ? std::optional(duration_) : std::nullopt;
  }

  [[nodiscard]] Tags tags() const override {
    return read_id3(
        bytes_.peek(bytes_.size().value_or(0) - std::int64_t{kId3v1Bytes}, kId3v1Bytes));
  }

  [[nodiscard]] std::optional<std::int64_t> joined_file() const override { return joined_file_; }

  [[nodiscard]] Integrity integrity() const override {
    if (damaged_) return Integrity::Damaged;
    // Taggers often clip the last frame, which matters only if nothing else tells the length.
    const bool length_applies = duration_is_exact_ && seconds_ < duration_ + kLengthTolerance;
    const bool ended_early =
        length_applies ? seconds_ + kLengthTolerance < duration_ : is_mpeg_frame(after_frame());
    return ended_early ? Integrity::CutOff : Integrity::Whole;
  }

  std::optional<Mp3Run> walk_frames() {
    mpg123_frameinfo first{};
    mpg123_info(get(), &first);
    Mp3Run run;
    for (int status = 0; (status = mpg123_framebyframe_next(get())) != MPG123_DONE;) {
      mpg123_frameinfo frame{};
      const bool is_found = status == MPG123_OK || status == MPG123_NEW_FORMAT;
      if (!is_found || mpg123_info(get(), &frame) != MPG123_OK) return std::nullopt;
      const std::int64_t start = mpg123_framepos(get());
      const bool is_alike = frame.layer == 3 && frame.rate == first.rate &&
                            (frame.mode == MPG123_M_MONO) == (first.mode == MPG123_M_MONO);
      if (!is_alike || (run.end > 0 && start != run.end)) return std::nullopt;
      run.end = start + frame.framesize;
      run.seconds += mpg123_tpf(get());
      run.is_regular = run.is_regular && frame.bitrate == first.bitrate;
    }
    if (run.end == 0 || begins_file(bytes_, run.end) != nullptr) return std::nullopt;
    run.is_regular = run.is_regular && std::abs(run.seconds - duration_) < kLengthTolerance;
    return run;
  }

 private:
  [[nodiscard]] mpg123_handle* get() const { return handle_.get(); }

  bool read_format() {
    int encoding = 0;
    return mpg123_getformat(get(), &rate_, &channels_, &encoding) == MPG123_OK;
  }

  /// mpg123 passes over whatever lies between two frames without a word.
  void follow_frame() {
    const std::int64_t start = mpg123_framepos(get());
    if (frame_end_ > 0 && start > frame_end_ && !is_tag(after_frame())) damaged_ = true;
    mpg123_frameinfo frame{};
    mpg123_info(get(), &frame);
    frame_end_ = start + frame.framesize;
    if (is_mpeg_frame(after_frame())) return;
    const Container* next = begins_file(bytes_, frame_end_);
    if (next != nullptr && next->library != Library::Mpg123) joined_file_ = frame_end_;
  }

  [[nodiscard]] std::string after_frame() const { return bytes_.peek(frame_end_, 12); }

  ByteStream& bytes_;
  std::unique_ptr<mpg123_handle, void (*)(mpg123_handle*)> handle_{mpg123_new(nullptr, nullptr),
                                                                   mpg123_delete};
  long rate_ = 0;
  int channels_ = 0;
  double duration_ = 0;
  bool duration_is_exact_ = false;
  double seconds_ = 0;
  std::int64_t frame_end_ = 0;
  std::optional<std::int64_t> joined_file_;
  bool damaged_ = false;
};

}  // namespace

std::unique_ptr<Decoder> open_with_mpg123(ByteStream& bytes) {
  return std::make_unique<Mpg123Decoder>(bytes);
}

std::optional<Mp3Run> unbroken_mp3(ByteStream& bytes) { return Mpg123Decoder(bytes).walk_frames(); }

}  // namespace chordcl::audio
