#include "audio/decoder.hpp"

#include <fmt/core.h>

#include <stdexcept>

#include "audio/container.hpp"
#include "audio/tags.hpp"

namespace chordcl::audio {
namespace {

/// Gives each of the files that are joined in a stream the decoder that it needs.
class JoinedDecoder final : public Decoder {
 public:
  JoinedDecoder(ByteStream& bytes, std::optional<int> track) : bytes_(bytes), track_(track) {
    if (bytes.peek(0, 1).empty()) throw std::runtime_error("the file is empty");
    tags_ = strip_leading_tags(bytes);
    open_part();
    add_tags(tags_, part_->tags());
    duration_ = part_->duration();
    choice_ = part_->choice_of_track();
  }

  std::optional<Block> next() override {
    while (part_) {
      if (std::optional block = part_->next()) return block;
      finish_part();
    }
    return std::nullopt;
  }

  double skip(double seconds) override { return part_->skip(seconds); }
  [[nodiscard]] std::optional<double> duration() const override { return duration_; }
  [[nodiscard]] Tags tags() const override { return tags_; }
  [[nodiscard]] std::string choice_of_track() const override { return choice_; }
  [[nodiscard]] Integrity integrity() const override { return integrity_; }

 private:
  void open_part() {
    const Container* container = identify(bytes_);
    const Library library = container != nullptr ? container->library : Library::Ffmpeg;
    if (library == Library::Mpg123) part_ = open_with_mpg123(bytes_);
    if (library == Library::Flac) part_ = open_with_libflac(bytes_);
    if (library == Library::Sndfile) part_ = open_with_sndfile(bytes_);
    if (part_) return check_track(track_, 1);
    bytes_.seek(0, SEEK_SET);
    if (container != nullptr && container->needs_seeking) bytes_.make_seekable();
    if (container != nullptr && container->name == "mov") part_end_ = find_joined_mp4(bytes_);
    if (part_end_) bytes_.end_at(*part_end_);
    part_ = open_with_ffmpeg(bytes_, track_);
  }

  void finish_part() {
    const std::optional start = part_end_ ? part_end_ : part_->joined_file();
    const Integrity found = part_->integrity();
    if (integrity_ == Integrity::Whole) {
      integrity_ = start && found == Integrity::CutOff ? Integrity::Damaged : found;
    }
    part_.reset();
    part_end_.reset();
    if (start.value_or(0) <= 0) return;
    bytes_.begin_at(*start);
    try {
      strip_leading_tags(bytes_);
      open_part();
    } catch (const std::runtime_error&) {
      integrity_ = Integrity::CutOff;
    }
  }

  ByteStream& bytes_;
  std::optional<int> track_;
  std::unique_ptr<Decoder> part_;
  std::optional<std::int64_t> part_end_;
  Tags tags_;
  std::optional<double> duration_;
  std::string choice_;
  Integrity integrity_ = Integrity::Whole;
};

}  // namespace

std::unique_ptr<Decoder> open_decoder(ByteStream& bytes, std::optional<int> track) {
  return std::make_unique<JoinedDecoder>(bytes, track);
}

void check_track(std::optional<int> track, std::ptrdiff_t count) {
  if (track && (*track < 1 || *track > count)) {
    throw std::runtime_error(
        fmt::format("there is no sound track {}: the file has {}", *track, count));
  }
}

}  // namespace chordcl::audio
