#include <mpg123.h>

#include <stdexcept>
#include <vector>

#include "audio/decoder.hpp"

namespace chordcl::audio {
namespace {

class Mpg123Decoder final : public Decoder {
 public:
  explicit Mpg123Decoder(ByteStream& bytes) : samples_(32768) {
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
  }

  std::optional<Block> next() override {
    while (status_ == MPG123_OK || (status_ == MPG123_NEW_FORMAT && read_format())) {
      std::size_t size = 0;
      status_ = mpg123_read(get(), samples_.data(), samples_.size() * sizeof(float), &size);
      if (size > 0) {
        return Block{static_cast<double>(rate_), channels_,
                     std::span(samples_).first(size / sizeof(float))};
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<double> stated_duration() const override { return std::nullopt; }

  [[nodiscard]] Integrity integrity() const override {
    return status_ == MPG123_DONE ? Integrity::Whole : Integrity::CutOff;
  }

 private:
  [[nodiscard]] mpg123_handle* get() const { return handle_.get(); }

  bool read_format() {
    int encoding = 0;
    return mpg123_getformat(get(), &rate_, &channels_, &encoding) == MPG123_OK;
  }

  std::unique_ptr<mpg123_handle, void (*)(mpg123_handle*)> handle_{mpg123_new(nullptr, nullptr),
                                                                   mpg123_delete};
  int status_ = MPG123_OK;
  long rate_ = 0;
  int channels_ = 0;
  std::vector<float> samples_;
};

}  // namespace

std::unique_ptr<Decoder> open_with_mpg123(ByteStream& bytes) {
  return std::make_unique<Mpg123Decoder>(bytes);
}

}  // namespace chordcl::audio
