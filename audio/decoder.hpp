#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <variant>

#include "audio/byte_stream.hpp"
#include "chordcl/tags.hpp"

namespace chordcl::audio {

/// Decoded audio as the file holds it. The rate and the channels can change in joined files.
struct Block {
  double rate = 0;
  int channels = 0;
  /// Interleaved. They belong to the decoder and last until its next call.
  std::variant<std::span<std::int16_t>, std::span<float>> samples;
};

/// Whether a decoder got all that the file should hold. `Patched` is damage that keeps later times.
enum class Integrity : std::uint8_t { Whole, CutOff, Damaged, Patched, LongerThanStated };

/// Encoders' padding and headers' rounding stay below this many seconds.
inline constexpr double kLengthTolerance = 0.5;

class Decoder {
 public:
  virtual ~Decoder() = default;

  /// The next block, or nothing at the end.
  virtual std::optional<Block> next() = 0;

  /// Before the first block: jumps ahead by at most `seconds`, and returns by how much.
  virtual double skip(double /*seconds*/) { return 0; }

  /// The length in seconds, as far as it can be told without decoding.
  [[nodiscard]] virtual std::optional<double> duration() const = 0;

  /// Before the first block.
  [[nodiscard]] virtual Tags tags() const = 0;
  /// A warning that names the sound tracks, if one of several was taken unasked.
  [[nodiscard]] virtual std::string choice_of_track() const { return {}; }

  /// Known at the end.
  [[nodiscard]] virtual Integrity integrity() const = 0;
  /// Known at the end: where a file begins that was joined on, and that this decoder has not read.
  [[nodiscard]] virtual std::optional<std::int64_t> joined_file() const { return std::nullopt; }
};

/// Chooses by the first bytes, never by the name, and goes on through files that are joined end to
/// end. `track` counts from 1. `bytes` must outlive the decoder.
std::unique_ptr<Decoder> open_decoder(ByteStream& bytes, std::optional<int> track = {});

/// Throws unless a file with `count` sound tracks has that one.
void check_track(std::optional<int> track, std::ptrdiff_t count);

/// Uncompressed audio. Null for anything else.
std::unique_ptr<Decoder> open_with_sndfile(ByteStream& bytes);
/// FLAC.
std::unique_ptr<Decoder> open_with_libflac(ByteStream& bytes);
/// MPEG audio, layers 2 and 3.
std::unique_ptr<Decoder> open_with_mpg123(ByteStream& bytes);
/// Everything else that is audio or video.
std::unique_ptr<Decoder> open_with_ffmpeg(ByteStream& bytes, std::optional<int> track);

struct Mp3Run {
  /// Where the last frame ends, and tags may begin.
  std::int64_t end = 0;
  double seconds = 0;
  /// Whether the bit rate is constant and the stated length true, so that a time gives a place.
  bool is_regular = true;
};

/// Without decoding: whether the bytes are MP3 of one rate and layout, with no gap or joint.
std::optional<Mp3Run> unbroken_mp3(ByteStream& bytes);

}  // namespace chordcl::audio
