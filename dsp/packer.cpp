#include "dsp/packer.hpp"

#include <algorithm>

#include "simd/wide_vectors.hpp"

namespace chordcl::dsp {
namespace {

CHORDCL_ALSO_FOR("avx2")
void copy_capped(std::span<const float> samples, float* to) {
  // Far above any recording, and low enough that no square on the device overflows.
  constexpr float kLoudest = 1e12F;
  std::ranges::transform(samples, to, [](float sample) {
    const float capped = sample < kLoudest ? sample : kLoudest;
    return capped > -kLoudest ? capped : -kLoudest;
  });
}

}  // namespace

void Packer::begin() {
  const int aligned = (counts_.samples + 3) / 4 * 4;
  next_ = {aligned + layout_.before, 0};
  append(nullptr, next_.position - counts_.samples);
}

void Packer::push(std::span<const float> samples) { append(samples.data(), samples.size()); }

void Packer::end() {
  append(nullptr, layout_.after);
  counts_.ended = frames_;
}

void Packer::send() {
  const int passed = next_.position - layout_.before;
  const std::span<const float> needed = memory_.samples.first(counts_.samples).subspan(passed);
  memory_ = send_(counts_);
  std::ranges::copy(needed, memory_.samples.begin());
  counts_.samples -= passed;
  counts_.frames = 0;
  next_.position -= passed;
}

void Packer::append(const float* samples, std::size_t count) {
  for (std::size_t done = 0; done < count;) {
    const std::size_t part =
        std::min<std::size_t>(count - done, layout_.samples() - counts_.samples);
    float* to = memory_.samples.data() + counts_.samples;
    if (samples) {
      copy_capped({samples + done, part}, to);
    } else {
      std::fill_n(to, part, 0.F);
    }
    done += part;
    counts_.samples += static_cast<int>(part);
    for (; next_.position + layout_.after <= counts_.samples; ++frames_) {
      memory_.places[counts_.frames++] = next_;
      next_ = {next_.position + layout_.hop, next_.age + 1};
    }
    if (counts_.samples == layout_.samples()) send();
  }
}

}  // namespace chordcl::dsp
