#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>
#include <vector>

#include "audio/converter.hpp"
#include "audio/decoder.hpp"
#include "audio/mixdown.hpp"
#include "audio/mp3_encoder.hpp"
#include "audio/page_sound.hpp"

namespace chordcl::audio {
namespace {

void check_page_length(double seconds) {
  if (seconds > kLongestPageHours * 3600) {
    throw std::runtime_error(fmt::format(
        "a page holds at most {} hours; choose a part with --start and --end", kLongestPageHours));
  }
}

/// Keeps the sound under 60 MB for up to three hours, and spends nothing on what `source` lacks.
Mp3Quality mp3_quality(double seconds, const Block& source) {
  if (seconds > 7200) return {40, 16000, false};
  const bool stereo = source.channels == 2 && seconds <= 1800;
  if (source.rate <= 22050) return {stereo ? 80 : 56, 22050, stereo};
  return {stereo ? 128 : 64, std::fmod(source.rate, 48000) == 0 ? 48000 : 44100, stereo};
}

/// Finite samples that are safe for ears.
std::vector<float> playable_samples(const Block& block) {
  std::vector<float> samples;
  std::visit([&](auto given) { samples.assign(given.begin(), given.end()); }, block.samples);
  float gain = 1.F / 32768;
  if (std::holds_alternative<std::span<float>>(block.samples)) {
    for (float& sample : samples) sample = std::isfinite(sample) ? sample : 0;
    // Some programs write floats on the scale of 16-bit integers.
    if (std::ranges::none_of(samples, [](float sample) { return std::abs(sample) > 4; })) gain = 1;
  }
  for (float& sample : samples) sample = std::clamp(sample * gain, -1.F, 1.F);
  return samples;
}

/// Stereo stays as it is; any other layout is mixed down.
class StereoMix {
 public:
  std::vector<float> operator()(const Block& block) {
    check_layout(block.rate, block.channels);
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

Sound encode_sound(ByteStream& bytes, const Excerpt& excerpt) {
  const auto decoder = open_decoder(bytes, excerpt.track);
  const double end = excerpt.end.value_or(HUGE_VAL);
  const double length =
      std::min(decoder->duration().value_or(excerpt.end.value_or(0)), end) - excerpt.start;
  check_page_length(length);
  double seconds = decoder->skip(excerpt.start);
  auto block = decoder->next();
  if (!block) throw std::runtime_error("the file holds no sound");

  Mp3Encoder encoder(mp3_quality(length, *block));
  StereoMix to_stereo;
  for (; block && seconds <= end; block = decoder->next()) {
    check_page_length(seconds - excerpt.start);
    const std::vector<float> stereo = to_stereo(*block);
    const double frames = static_cast<double>(stereo.size()) / 2;
    const auto at = [&](double time) {
      return stereo.begin() +
             2 * std::lround(std::clamp((time - seconds) * block->rate, 0., frames));
    };
    encoder.push({at(excerpt.start), at(end)}, block->rate);
    seconds += frames / block->rate;
  }
  bytes.check();
  return {"audio/mpeg", encoder.finish()};
}

}  // namespace chordcl::audio
