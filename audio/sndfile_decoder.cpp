#include <sndfile.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <mutex>
#include <stdexcept>
#include <vector>

#include "audio/container.hpp"
#include "audio/decoder.hpp"
#include "audio/id3.hpp"
#include "audio/tags.hpp"
#include "simd/lanes.hpp"
#include "simd/wide_vectors.hpp"

namespace chordcl::audio {
namespace {

/// libsndfile is told that the file is this long. It then reports the header's length instead of
/// trimming it to what is there, and reads a pipe like a file.
constexpr sf_count_t kEndless = sf_count_t{1} << 50;
constexpr std::size_t kSndfileBlockSamples = 32768;

/// The size of an uncompressed sample, or 0.
int sample_bytes(int format) {
  switch (format & SF_FORMAT_SUBMASK) {
    case SF_FORMAT_PCM_S8:
    case SF_FORMAT_PCM_U8:
    case SF_FORMAT_ULAW:
    case SF_FORMAT_ALAW:
      return 1;
    case SF_FORMAT_PCM_16:
      return 2;
    case SF_FORMAT_PCM_24:
      return 3;
    case SF_FORMAT_PCM_32:
    case SF_FORMAT_FLOAT:
      return 4;
    case SF_FORMAT_DOUBLE:
      return 8;
    default:
      return 0;
  }
}

/// Whether a header's size is one that programs write when they cannot know the true one.
bool is_placeholder(sf_count_t bytes) {
  constexpr sf_count_t kMargin = sf_count_t{32} << 20;
  const auto just_under = [bytes](int bits) {
    return bytes <= sf_count_t{1} << bits && bytes > (sf_count_t{1} << bits) - kMargin;
  };
  return bytes == 0 || just_under(31) || just_under(32) || bytes > kEndless / 2;
}

/// Whether the bytes after the audio begin a chunk or a tag, or are too few to matter.
bool is_trailer(std::string_view bytes, std::size_t wanted) {
  if (bytes.size() < wanted) return true;
  if (bytes.front() == '\0') bytes.remove_prefix(1);  // Chunks are padded to even sizes.
  // A chunk is a name and a size, whose highest byte is 0 in either byte order, or Wave64's GUID.
  const bool named = std::ranges::all_of(
      bytes.substr(0, 4), [](char letter) { return letter >= ' ' && letter <= 'z'; });
  return is_tag(bytes) || (named && (bytes[4] == 0 || bytes[7] == 0 || bytes[7] == '\x11'));
}

/// Little-endian samples on a little-endian machine. Works in whole lanes and reads a byte more.
CHORDCL_ALSO_FOR("avx2")
void widen_24_bits(const char* packed, std::size_t count, float* samples) {
  using Words = std::int32_t __attribute__((vector_size(sizeof(simd::Lanes))));
  for (std::size_t first = 0; first < count; first += simd::kLanes) {
    const auto word = [&](std::size_t lane) {
      std::int32_t value = 0;
      std::memcpy(&value, packed + 3 * (first + lane), sizeof value);
      return value;
    };
    const Words words{word(0), word(1), word(2), word(3), word(4), word(5), word(6), word(7)};
    simd::lanes_at(samples + first)->value =
        0x1p-31F * __builtin_convertvector((words & 0xFFFFFF) << 8, simd::Lanes);
  }
}

class SndfileDecoder final : public Decoder {
 public:
  explicit SndfileDecoder(ByteStream& bytes) : bytes_(bytes), container_(*identify(bytes)) {
    open();
    stated_frames_ = info_.frames;
    audio_start_ = bytes_.position();
  }

  [[nodiscard]] bool is_usable() const {
    return file_ && !is_lost() && sample_bytes(info_.format) > 0;
  }

  std::optional<Block> next() override {
    std::optional block = read_block();
    if (!block && reopen_past_stated_end()) block = read_block();
    return block;
  }

  double skip(double seconds) override {
    if (!bytes_.size()) return 0;
    const double reachable = std::min(seconds, duration().value_or(0) - 1);
    const auto frame = std::min<sf_count_t>(reachable * info_.samplerate, stated_frames_);
    if (frame <= 0) return 0;
    if (sf_seek(file_.get(), frame, SEEK_SET) != frame) {
      throw std::runtime_error("the file is cut off or damaged before the start time");
    }
    frames_read_ = frame;
    return static_cast<double>(frame) / info_.samplerate;
  }

  [[nodiscard]] std::optional<double> duration() const override {
    if (!bytes_.size()) return std::nullopt;
    const sf_count_t frames = (*bytes_.size() - audio_start_) / frame_bytes();
    return static_cast<double>(frames) / info_.samplerate;
  }

  [[nodiscard]] Tags tags() const override {
    Tags tags;
    for (const std::string_view name : {"id3 ", "ID3 "}) add_tags(tags, read_id3(chunk(name)));
    for (const auto& [key, kind] : {std::pair("title", SF_STR_TITLE), {"artist", SF_STR_ARTIST}}) {
      if (const char* text = sf_get_string(file_.get(), kind)) add_tag(tags, key, text);
    }
    return tags;
  }

  [[nodiscard]] std::optional<std::int64_t> joined_file() const override { return joined_file_; }

  [[nodiscard]] Integrity integrity() const override {
    const double extra_seconds =
        static_cast<double>(frames_read_ - stated_frames_) / info_.samplerate;
    if (states_length() && extra_seconds > kLengthTolerance) return Integrity::LongerThanStated;
    if (failed_ || (states_length() && frames_read_ < stated_frames_)) return Integrity::CutOff;
    return Integrity::Whole;
  }

 private:
  static SndfileDecoder& self(void* user) { return *static_cast<SndfileDecoder*>(user); }

  sf_count_t read(char* data, sf_count_t count) noexcept {
    const bool seeks_chunks = stated_frames_ < 0 && bytes_.position() > 0;
    const std::string_view bytes(data, bytes_.read(data, count));
    if (seeks_chunks && bytes.empty()) ++empty_reads_;
    // libsndfile refuses a file if it meets a second one while it looks for chunks after the sound.
    if (seeks_chunks && (bytes == "RIFF" || bytes == "FORM" || bytes == "RF64")) return 0;
    return std::ssize(bytes);
  }

  [[nodiscard]] std::string chunk(std::string_view name) const {
    constexpr unsigned kLargestChunk = 64 << 20;
    SF_CHUNK_INFO info{};
    info.id_size = name.copy(info.id, name.size());
    const SF_CHUNK_ITERATOR* found = sf_get_chunk_iterator(file_.get(), &info);
    if (found == nullptr || sf_get_chunk_size(found, &info) != SF_ERR_NO_ERROR) return {};
    // On a pipe, reading far ahead would lose the sound.
    std::string bytes(std::min(info.datalen, bytes_.size() ? kLargestChunk : 1 << 20), '\0');
    info.data = bytes.data();
    info.datalen = bytes.size();
    if (!bytes.empty()) sf_get_chunk_data(found, &info);
    return bytes;
  }

  /// In some damaged headers libsndfile looks for chunks until the end that it was told of.
  [[nodiscard]] bool is_lost() const { return empty_reads_ > 100; }
  [[nodiscard]] sf_count_t tell() const {
    return is_lost() ? kEndless : bytes_.position() - origin_;
  }

  void open() {
    SF_VIRTUAL_IO callbacks{.get_filelen = [](void*) { return kEndless; },
                            .seek = [](sf_count_t offset, int whence, void* user) -> sf_count_t {
                              const sf_count_t origin = self(user).origin_;
                              return self(user).bytes_.seek(
                                         whence == SEEK_SET ? origin + offset : offset, whence) -
                                     origin;
                            },
                            .read = [](void* data, sf_count_t count, void* user) -> sf_count_t {
                              return self(user).read(static_cast<char*>(data), count);
                            },
                            .write = nullptr,
                            .tell = [](void* user) -> sf_count_t { return self(user).tell(); }};
    // Opening writes libsndfile's global error state.
    static std::mutex opening;
    const std::scoped_lock lock(opening);
    file_.reset(sf_open_virtual(&callbacks, SFM_READ, &info_, this));
  }

  std::optional<Block> read_block() {
    const std::size_t size = kSndfileBlockSamples / info_.channels * info_.channels;
    Block block{static_cast<double>(info_.samplerate), info_.channels, {}};
    sf_count_t count = 0;
    // 16-bit data is copied as it is: the mixdown converts it on its way.
    if (sample_bytes(info_.format) <= 2) {
      shorts_.resize(size);
      count = sf_read_short(file_.get(), shorts_.data(), std::ssize(shorts_));
      block.samples = std::span(shorts_).first(count - count % info_.channels);
    } else {
      floats_.resize(kSndfileBlockSamples);
      const bool is_usual_24_bits = sample_bytes(info_.format) == 3 && is_little_endian() &&
                                    std::endian::native == std::endian::little;
      count =
          is_usual_24_bits ? read_24_bits(size) : sf_read_float(file_.get(), floats_.data(), size);
      block.samples = std::span(floats_).first(count - count % info_.channels);
    }
    failed_ = failed_ || sf_error(file_.get()) != SF_ERR_NO_ERROR;
    frames_read_ += count / info_.channels;
    if (count < info_.channels) return std::nullopt;
    return block;
  }

  /// Several times as quick as libsndfile's own conversion.
  sf_count_t read_24_bits(sf_count_t wanted) {
    packed_.resize(3 * kSndfileBlockSamples + 1);
    const sf_count_t count = sf_read_raw(file_.get(), packed_.data(), 3 * wanted) / 3;
    widen_24_bits(packed_.data(), count, floats_.data());
    return count;
  }

  [[nodiscard]] bool is_little_endian() const {
    const bool swapped = sf_command(file_.get(), SFC_RAW_DATA_NEEDS_ENDSWAP, nullptr, 0) != 0;
    return (std::endian::native == std::endian::little) != swapped;
  }

  /// A recorder that crashed, a pipe and a WAV file over 4 GB all hold more than their header says.
  bool reopen_past_stated_end() {
    if (origin_ > 0 || frames_read_ < stated_frames_) return false;
    constexpr std::size_t kEnough = 64;
    const sf_count_t end = audio_start_ + stated_frames_ * frame_bytes();
    // After a byte of padding, perhaps. Sound can begin like a frame of MP3.
    for (const sf_count_t offset : {end, end + 1}) {
      const Container* next = begins_file(bytes_, offset);
      if (next != nullptr && (next->library != Library::Mpg123 || is_tag(bytes_.peek(offset, 3)))) {
        joined_file_ = offset;
      }
    }
    if (joined_file_) return false;
    if (is_trailer(bytes_.peek(end, kEnough), kEnough)) {
      joined_file_ = find_joined_file(bytes_, container_, end);
      return false;
    }
    info_.format = SF_FORMAT_RAW | (info_.format & SF_FORMAT_SUBMASK) |
                   (is_little_endian() ? SF_ENDIAN_LITTLE : SF_ENDIAN_BIG);
    origin_ = bytes_.seek(end, SEEK_SET);
    open();
    if (!file_) throw std::runtime_error("the header is damaged");
    return true;
  }

  [[nodiscard]] int frame_bytes() const { return sample_bytes(info_.format) * info_.channels; }
  [[nodiscard]] bool states_length() const {
    return stated_frames_ <= kEndless && !is_placeholder(stated_frames_ * frame_bytes());
  }

  ByteStream& bytes_;
  const Container& container_;
  std::optional<std::int64_t> joined_file_;
  /// The byte that libsndfile takes for the first.
  sf_count_t origin_ = 0;
  SF_INFO info_{};
  std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> file_{nullptr, sf_close};
  sf_count_t audio_start_ = 0;
  /// Negative until the header has been read.
  sf_count_t stated_frames_ = -1;
  sf_count_t frames_read_ = 0;
  int empty_reads_ = 0;
  bool failed_ = false;
  std::vector<std::int16_t> shorts_;
  std::vector<char> packed_;
  std::vector<float> floats_;
};

}  // namespace

std::unique_ptr<Decoder> open_with_sndfile(ByteStream& bytes) {
  auto decoder = std::make_unique<SndfileDecoder>(bytes);
  if (!decoder->is_usable()) return nullptr;
  return decoder;
}

}  // namespace chordcl::audio
