#include "music/beat_network.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstring>
#include <numeric>
#include <stdexcept>

#include "embedded/beat_weights.hpp"

namespace chordcl::music {
namespace {

constexpr int kBeatInputs = Onsets::kBands + 1;
constexpr int kBeatChannels = 16;
constexpr int kBeatOutputs = 2 + kMetres;
constexpr std::array kBeatDilations{1, 2, 4, 8, 16, 32, 64, 3, 6, 12, 24, 48, 96};

// All in frames.
constexpr int kLevelReach = 64;
constexpr int kChangeReach = 4;
constexpr int kNetworkReach = std::accumulate(kBeatDilations.begin(), kBeatDilations.end(), 2);
constexpr int kBeatPassLength = 16384;

template <std::size_t Channels>
using BeatSignal = std::vector<std::array<float, Channels>>;

/// A convolution over time with three taps.
template <std::size_t Inputs, std::size_t Outputs>
struct BeatLayer {
  std::array<std::array<std::array<float, Outputs>, Inputs>, 3> weights;
  std::array<float, Outputs> bias;

  [[gnu::always_inline]] void add(const BeatSignal<Inputs>& input, int dilation,
                                  BeatSignal<Outputs>& output) const {
    static constexpr std::array<float, Inputs> kOutside{};
    const auto frames = std::ssize(input);
    for (std::ptrdiff_t frame = 0; frame < frames; ++frame) {
      const auto& before = frame >= dilation ? input[frame - dilation] : kOutside;
      const auto& after = frame + dilation < frames ? input[frame + dilation] : kOutside;
#pragma omp simd
      for (std::size_t out = 0; out < Outputs; ++out) {
        // A sum for each tap, so that no addition waits for the one before.
        float early = bias[out];
        float now = output[frame][out];
        float late = 0;
#pragma GCC unroll 16
        for (std::size_t in = 0; in < Inputs; ++in) {
          early += before[in] * weights[0][in][out];
          now += input[frame][in] * weights[1][in][out];
          late += after[in] * weights[2][in][out];
        }
        output[frame][out] = early + now + late;
      }
    }
  }
};

/// Laid out as the weights' file is.
struct BeatNetwork {
  BeatLayer<kBeatInputs, kBeatChannels> first;
  std::array<BeatLayer<kBeatChannels, kBeatChannels>, kBeatDilations.size()> blocks;
  BeatLayer<kBeatChannels, kBeatOutputs> last;

  [[nodiscard, gnu::always_inline]] BeatSignal<kBeatOutputs> logits(
      const BeatSignal<kBeatInputs>& inputs) const {
    BeatSignal<kBeatChannels> state(inputs.size());
    BeatSignal<kBeatChannels> positive(inputs.size());
    const auto rectified = [&]() -> const BeatSignal<kBeatChannels>& {
      std::ranges::transform(state, positive.begin(), [](auto frame) {
        for (float& value : frame) value = value > 0 ? value : 0;
        return frame;
      });
      return positive;
    };
    first.add(inputs, 1, state);
    for (std::size_t block = 0; block < blocks.size(); ++block) {
      blocks[block].add(rectified(), kBeatDilations[block], state);
    }
    BeatSignal<kBeatOutputs> result(inputs.size());
    last.add(rectified(), 1, result);
    return result;
  }
};

#ifdef __x86_64__
[[gnu::target("avx2,fma")]] BeatSignal<kBeatOutputs> logits_with_avx2(
    const BeatNetwork& network, const BeatSignal<kBeatInputs>& inputs) {
  return network.logits(inputs);
}
#endif

/// The same code, compiled for the widest vectors that this processor has.
BeatSignal<kBeatOutputs> beat_logits(const BeatNetwork& network,
                                     const BeatSignal<kBeatInputs>& inputs) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
    return logits_with_avx2(network, inputs);
  }
#endif
  return network.logits(inputs);
}

BeatNetwork load_beat_network() {
  const std::string_view bytes = embedded::beat_weights();
  BeatNetwork network{};
  if (bytes.size() != sizeof network) throw std::logic_error("the beat weights have another shape");
  std::memcpy(&network, bytes.data(), sizeof network);
  return network;
}

/// For the frames from `first` to before `last`: each band against its level around the frame, so
/// that neither loudness nor tone matters, then a peak at each change of chord.
BeatSignal<kBeatInputs> beat_inputs(const Onsets& onsets, std::span<const TimedChord> chords,
                                    int first, int last) {
  const auto strength = [&](int frame, int band) {
    return onsets.strength[std::clamp(frame, 0, onsets.frames() - 1) * Onsets::kBands + band];
  };
  std::array<double, Onsets::kBands> sums{};
  for (int frame = first - kLevelReach; frame <= first + kLevelReach; ++frame) {
    for (int band = 0; band < Onsets::kBands; ++band) sums[band] += strength(frame, band);
  }
  BeatSignal<kBeatInputs> inputs(last - first);
  for (int frame = first; frame < last; ++frame) {
    const double floor = 0.02 * std::accumulate(sums.begin(), sums.end(), 0.0);
    for (int band = 0; band < Onsets::kBands; ++band) {
      const double level = std::max(sums[band] + floor, 0.0) / (2 * kLevelReach + 1) + 1e-9;
      inputs[frame - first][band] =
          2 * std::log(1 + strength(frame, band) / static_cast<float>(level)) - 1;
      sums[band] +=
          double{strength(frame + kLevelReach + 1, band)} - strength(frame - kLevelReach, band);
    }
  }
  for (const TimedChord& chord : chords) {
    const double change = std::round((chord.start - onsets.start) / onsets.period);
    if (change <= 0 || change < first - kChangeReach || change > last + kChangeReach) continue;
    for (int offset = 1 - kChangeReach; offset < kChangeReach; ++offset) {
      const int frame = static_cast<int>(change) + offset;
      if (frame < first || frame >= last) continue;
      float& peak = inputs[frame - first].back();
      peak = std::max(peak, 1 - static_cast<float>(std::abs(offset)) / kChangeReach);
    }
  }
  return inputs;
}

float logistic(float logit) { return 1 / (1 + std::exp(-logit)); }

}  // namespace

std::vector<BeatEvidence> beat_evidence(const Onsets& onsets, std::span<const TimedChord> chords) {
  static const BeatNetwork network = load_beat_network();
  const int frames = onsets.frames();
  std::vector<BeatEvidence> evidence(frames);
  // Overlapping passes give the same result as one, in memory that does not grow.
  for (int begin = 0; begin < frames; begin += kBeatPassLength) {
    const int end = std::min(begin + kBeatPassLength, frames);
    const int first = std::max(begin - kNetworkReach, 0);
    const int last = std::min(end + kNetworkReach, frames);
    const auto logits = beat_logits(network, beat_inputs(onsets, chords, first, last));
    for (int frame = begin; frame < end; ++frame) {
      const auto [beat, downbeat, four, three, six] = logits[frame - first];
      evidence[frame] = {logistic(beat), logistic(downbeat), {four, three, six}};
    }
  }
  return evidence;
}

}  // namespace chordcl::music
