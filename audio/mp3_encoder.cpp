#include "audio/mp3_encoder.hpp"

#include <fmt/core.h>
#include <lame/lame.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <stdexcept>
#include <utility>
#include <vector>

#include "audio/decoder.hpp"
#include "audio/mixdown.hpp"

namespace chordcl::audio {
namespace {

constexpr double kLongestPageHours = 10;

struct Mp3Quality {
  int kilobits;
  int rate;
  MPEG_mode mode;
};

/// Keeps the sound under 60 MB for up to three hours, and spends nothing on what `source` lacks.
/// At fewer bits a frame has no room for the tag that keeps players in time.
Mp3Quality mp3_quality(double seconds, const Block& source) {
  if (seconds > 7200) return {40, 16000, MONO};
  const bool stereo = source.channels == 2 && seconds <= 1800;
  const MPEG_mode mode = stereo ? JOINT_STEREO : MONO;
  if (source.rate <= 22050) return {stereo ? 80 : 56, 22050, mode};
  return {stereo ? 128 : 64, source.rate == 48000 ? 48000 : 44100, mode};
}

class Mp3Encoder {
 public:
  explicit Mp3Encoder(Mp3Quality quality) : quality_(quality) {}

  void push(std::span<const float> stereo, double rate) {
    if (std::exchange(rate_, rate) != rate) begin_stream();
    constexpr std::size_t kChunk = 8192;
    for (std::size_t done = 0; done < stereo.size(); done += kChunk) {
      const int frames = static_cast<int>(std::min(kChunk, stereo.size() - done) / 2);
      keep(lame_encode_buffer_interleaved_ieee_float(lame_.get(), &stereo[done], frames,
                                                     buffer_.data(), kBufferBytes));
    }
  }

  std::string finish() {
    keep(lame_encode_flush(lame_.get(), buffer_.data(), kBufferBytes));
    // The first frame tells players the length, and how much of the start is the encoder's delay.
    const std::size_t size = lame_get_lametag_frame(lame_.get(), buffer_.data(), kBufferBytes);
    std::copy_n(buffer_.begin(), std::min(size, bytes_.size()), bytes_.begin());
    return std::move(bytes_);
  }

 private:
  static constexpr int kBufferBytes = 1 << 16;

  static int checked(int result) {
    if (result < 0) {
      throw std::runtime_error(fmt::format("the MP3 encoder failed with code {}", result));
    }
    return result;
  }

  /// Again for each change of rate, as in joined files. Those get no tag: the first is left blank.
  void begin_stream() {
    const bool first = !lame_;
    if (!first) keep(lame_encode_flush(lame_.get(), buffer_.data(), kBufferBytes));
    lame_.reset(lame_init());
    lame_set_bWriteVbrTag(lame_.get(), first ? 1 : 0);
    lame_set_in_samplerate(lame_.get(), static_cast<int>(std::lround(rate_)));
    lame_set_out_samplerate(lame_.get(), quality_.rate);
    lame_set_brate(lame_.get(), quality_.kilobits);
    lame_set_mode(lame_.get(), quality_.mode);
    lame_set_quality(lame_.get(), 7);  // LAME's "fast"
    checked(lame_init_params(lame_.get()));
  }

  void keep(int count) { bytes_.append(buffer_.begin(), buffer_.begin() + checked(count)); }

  Mp3Quality quality_;
  double rate_ = 0;
  std::unique_ptr<lame_global_flags, int (*)(lame_global_flags*)> lame_{nullptr, lame_close};
  std::vector<unsigned char> buffer_ = std::vector<unsigned char>(kBufferBytes);
  std::string bytes_;
};

/// Finite samples that are safe for ears.
std::vector<float> playable_samples(const Block& block) {
  std::vector<float> samples;
  std::visit([&](auto given) { samples.assign(given.begin(), given.end()); }, block.samples);
  float peak = 0;
  for (float& sample : samples) {
    if (!std::isfinite(sample)) sample = 0;
    peak = std::max(peak, std::abs(sample));
  }
  const bool integers = std::holds_alternative<std::span<std::int16_t>>(block.samples);
  // Some programs write floats on the scale of 16-bit integers.
  const float gain = integers || peak > 4 ? 1.F / 32768 : 1;
  for (float& sample : samples) sample = std::clamp(sample * gain, -1.F, 1.F);
  return samples;
}

/// Stereo stays as it is; any other layout is mixed down.
class StereoMix {
 public:
  std::vector<float> operator()(const Block& block) {
    std::vector<float> samples = playable_samples(block);
    if (block.channels == 2) return samples;
    if (std::exchange(channels_, block.channels) != block.channels) mixdown_.emplace(channels_);
    std::vector<float> mono(samples.size() / channels_);
    mixdown_->mix(samples, mono);
    samples.resize(2 * mono.size());
    for (std::size_t i = 0; i < samples.size(); ++i) samples[i] = mono[i / 2];
    return samples;
  }

 private:
  int channels_ = 0;
  std::optional<Mixdown> mixdown_;
};

}  // namespace

std::string encode_mp3(const std::filesystem::path& path, double start, double end) {
  if (end - start > kLongestPageHours * 3600) {
    throw std::runtime_error(fmt::format(
        "a page holds at most {} hours; choose a part with --start and --end", kLongestPageHours));
  }
  ByteStream bytes(path);
  const auto decoder = open_decoder(bytes);
  double seconds = decoder->skip(start);
  auto block = decoder->next();
  if (!block) throw std::runtime_error("the sound could not be read again for the page");

  Mp3Encoder encoder(mp3_quality(end - start, *block));
  StereoMix to_stereo;
  for (; block && seconds <= end; block = decoder->next()) {
    const std::vector<float> stereo = to_stereo(*block);
    const double frames = static_cast<double>(stereo.size()) / 2;
    const auto at = [&](double time) {
      return stereo.begin() +
             2 * std::lround(std::clamp((time - seconds) * block->rate, 0., frames));
    };
    encoder.push({at(start), at(end)}, block->rate);
    seconds += frames / block->rate;
  }
  bytes.check();
  return encoder.finish();
}

}  // namespace chordcl::audio
