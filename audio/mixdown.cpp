#include "audio/mixdown.hpp"

#include <bit>
#include <cmath>
#include <cstring>
#include <type_traits>

#include "simd/lanes.hpp"
#include "simd/wide_vectors.hpp"

namespace chordcl::audio {
namespace {

/// Polarity is judged on every 61st frame: a prime, so that no common pitch hides between them.
constexpr std::size_t kPolarityStride = 61;
/// About a second and a half at common rates.
constexpr double kPolarityMemoryFrames = 65536;
/// A channel is turned over when averaging would lose four fifths of the energy. Wide stereo
/// effects stay above that.
constexpr double kCancellation = -0.4;

template <typename Sample>
CHORDCL_ALSO_FOR("avx2")
void mix_two(const Sample* interleaved, float left, float right, std::span<float> mono) {
  std::size_t frame = 0;
  if constexpr (std::is_same_v<Sample, float>) {
    for (; frame + simd::kLanes <= mono.size(); frame += simd::kLanes) {
      const simd::Pairs channels(interleaved + 2 * frame);
      simd::lanes_at(&mono[frame])->value = left * channels.even + right * channels.odd;
    }
  } else if constexpr (std::endian::native == std::endian::little) {
    // A frame is read as one number, since shifts are quicker than shuffles.
    for (; frame < mono.size(); ++frame) {
      std::int32_t pair = 0;
      std::memcpy(&pair, interleaved + 2 * frame, sizeof pair);
      mono[frame] =
          left * static_cast<float>(pair << 16 >> 16) + right * static_cast<float>(pair >> 16);
    }
  }
  for (; frame < mono.size(); ++frame) {
    mono[frame] = left * interleaved[2 * frame] + right * interleaved[2 * frame + 1];
  }
}

}  // namespace

Mixdown::Mixdown(int channels) : channels_(channels) {}

void Mixdown::mix(std::span<const float> interleaved, std::span<float> mono) {
  average(interleaved, 1, mono);
}

void Mixdown::mix(std::span<const std::int16_t> interleaved, std::span<float> mono) {
  average(interleaved, 1.F / 32768, mono);
}

template <typename Sample>
void Mixdown::follow_polarity(std::span<const Sample> interleaved) {
  const std::size_t count = channels_.size();
  const std::size_t step = kPolarityStride * count;
  const double decay =
      std::exp(-static_cast<double>(interleaved.size()) / (kPolarityMemoryFrames * count));
  for (std::size_t index = 1; index < count; ++index) {
    Channel& channel = channels_[index];
    channel.product *= decay;
    channel.energy *= decay;
    for (std::size_t at = step; at < interleaved.size(); at += step) {
      // Differences, because a DC offset would look like agreement.
      const auto change = [&](std::size_t which) {
        return static_cast<double>(interleaved[at + which]) - interleaved[at - step + which];
      };
      double others = 0;
      for (std::size_t other = 0; other < index; ++other) {
        others += channels_[other].polarity * change(other);
      }
      channel.product += others * change(index);
      channel.energy += others * others + change(index) * change(index);
    }
    if (channel.product < kCancellation * channel.energy) channel.polarity = -1;
    if (channel.product > 0) channel.polarity = 1;
  }
}

template <typename Sample>
void Mixdown::average(std::span<const Sample> interleaved, float scale, std::span<float> mono) {
  follow_polarity(interleaved);
  const std::size_t count = channels_.size();
  const std::size_t frames = interleaved.size() / count;
  const float gain = scale / static_cast<float>(count);
  // Constant strides let the compiler vectorise the common cases.
  if (count == 1) {
    for (std::size_t frame = 0; frame < frames; ++frame) mono[frame] = gain * interleaved[frame];
  } else if (count == 2) {
    mix_two(interleaved.data(), gain, gain * channels_[1].polarity, mono.first(frames));
  } else {
    for (std::size_t frame = 0; frame < frames; ++frame) {
      float sum = 0;
      for (std::size_t index = 0; index < count; ++index) {
        sum += channels_[index].polarity * interleaved[frame * count + index];
      }
      mono[frame] = gain * sum;
    }
  }
}

}  // namespace chordcl::audio
