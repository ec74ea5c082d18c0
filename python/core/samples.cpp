#include "python/core/samples.hpp"

#include <cstdint>
#include <limits>
#include <type_traits>

namespace chordcl::python {
namespace {

template <typename Sample>
float full_scale(Sample sample) {
  if constexpr (std::is_floating_point_v<Sample>) {
    return static_cast<float>(sample);
  } else if constexpr (std::is_signed_v<Sample>) {
    return static_cast<float>(sample) / -static_cast<float>(std::numeric_limits<Sample>::min());
  } else {
    constexpr float kSilence = (std::numeric_limits<Sample>::max() + 1.F) / 2;
    return (static_cast<float>(sample) - kSilence) / kSilence;
  }
}

/// With the commonest counts of channels as constants, the loops are vectorised.
template <typename Sample>
void interleave(const Sample* first, std::ptrdiff_t frame_step, std::ptrdiff_t channel_step,
                auto channels, std::span<float> out) {
  const std::ptrdiff_t frames = std::ssize(out) / channels;
  for (std::ptrdiff_t frame = 0; frame < frames; ++frame) {
    for (std::ptrdiff_t channel = 0; channel < channels; ++channel) {
      out[frame * channels + channel] =
          full_scale(first[frame * frame_step + channel * channel_step]);
    }
  }
}

template <typename Sample>
bool each_block_of(const Samples& samples,
                   const std::function<void(std::span<const float>)>& take) {
  if (samples.dtype() != nb::dtype<Sample>()) return false;
  constexpr std::ptrdiff_t kBlock = 4096;
  const auto frames = static_cast<std::ptrdiff_t>(samples.shape(0));
  const auto channels = static_cast<std::ptrdiff_t>(samples.shape(1));
  const std::ptrdiff_t frame_step = samples.stride(0);
  const std::ptrdiff_t channel_step = samples.stride(1);
  const bool is_interleaved = frame_step == channels && (channels == 1 || channel_step == 1);
  std::vector<float> block;
  SignalWatch signals;
  for (std::ptrdiff_t frame = 0; frame < frames; frame += kBlock) {
    signals.check();
    const Sample* first = static_cast<const Sample*>(samples.data()) + frame * frame_step;
    const std::size_t count = std::min(kBlock, frames - frame) * channels;
    if constexpr (std::is_same_v<Sample, float>) {
      if (is_interleaved) {
        take({first, count});
        continue;
      }
    }
    block.resize(count);
    if (is_interleaved) {
      std::transform(first, first + count, block.begin(), full_scale<Sample>);
    } else if (channels == 2 && frame_step == 1) {
      interleave(first, 1, channel_step, std::integral_constant<std::ptrdiff_t, 2>(), block);
    } else {
      interleave(first, frame_step, channel_step, channels, block);
    }
    take(block);
  }
  return true;
}

}  // namespace

void each_block(const Samples& samples, const std::function<void(std::span<const float>)>& take) {
  const bool is_known =
      each_block_of<float>(samples, take) || each_block_of<double>(samples, take) ||
      each_block_of<std::int16_t>(samples, take) || each_block_of<std::int32_t>(samples, take) ||
      each_block_of<std::int8_t>(samples, take) || each_block_of<std::uint8_t>(samples, take);
  if (!is_known) throw UsageError("the samples are of no known type");
}

}  // namespace chordcl::python
