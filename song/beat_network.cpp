#include "song/beat_network.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstring>
#include <numeric>
#include <stdexcept>
#include <string>
#include <utility>

#include "embedded/beat_weights.hpp"
#include "simd/wide_vectors.hpp"
#include "tensors/safetensors.hpp"

namespace chordcl::music {
namespace {

constexpr int kBeatInputs = Onsets::kBands + 1;
constexpr int kBeatChannels = 16;
constexpr int kBeatOutputs = 2 + kMetres;
constexpr std::array kEarlyDilations{1, 2, 4};
constexpr std::array kLateDilations{1, 2};
/// The slow blocks take so many frames as one.
constexpr int kFold = 4;
constexpr int kSlowChannels = 32;
constexpr std::array kSlowDilations{2, 4, 8, 16, 3, 6, 12, 24, 48};
/// Frames that a layer computes together, so that each weight is loaded once for all of them.
constexpr int kTile = 4;
/// A signal has a multiple of so many frames.
constexpr int kGrain = kFold * kTile;

// In frames.
constexpr int kLevelReach = 64;
constexpr int kChangeReach = 4;
/// A strummed chord begins before its beat, and an early change draws the beats to the off-beats.
constexpr int kChangeDelay = 2;

/// Frame after frame, each with all its channels. So folding frames moves no value.
using BeatSignal = std::vector<float>;

/// A convolution over time.
template <int Inputs, int Outputs, int Taps>
struct BeatLayer {
  std::array<std::array<std::array<float, Outputs>, Inputs>, Taps> weights;
  std::array<float, Outputs> bias;

  void load(const tensors::Tensors& file, const std::string& name) {
    const tensors::Tensor& stored = file.at(name + ".weight");
    const tensors::Tensor& biases = file.at(name + ".bias");
    if (stored.shape != std::vector{Taps, Inputs, Outputs} || biases.values.size() != Outputs) {
      throw std::logic_error("the beat network's layer " + name + " has another shape");
    }
    std::memcpy(&weights, stored.values.data(), sizeof weights);
    std::ranges::copy(biases.values, bias.begin());
  }

  [[gnu::always_inline]] void add(const BeatSignal& input, BeatSignal& output,
                                  int dilation = 1) const {
    static constexpr std::array<float, Inputs> kOutside{};
    constexpr int kWidth = std::min(Outputs, 16);
    const int frames = static_cast<int>(input.size()) / Inputs;
    for (int first = 0; first < frames; first += kTile) {
      std::array<std::array<const float*, kTile>, Taps> sources{};
      for (int tap = 0; tap < Taps; ++tap) {
        for (int row = 0; row < kTile; ++row) {
          const int frame = first + row + (tap - Taps / 2) * dilation;
          sources[tap][row] = frame >= 0 && frame < frames ? &input[frame * Inputs] : &kOutside[0];
        }
      }
      for (int column = 0; column < Outputs; column += kWidth) {
        add_tile<kWidth>(sources, column, &output[first * Outputs + column]);
      }
    }
  }

  template <int Width>
  [[gnu::always_inline]] void add_tile(const auto& sources, int column, float* output) const {
    std::array<std::array<float, Width>, kTile> sums{};
    for (int tap = 0; tap < Taps; ++tap) {
      for (int in = 0; in < Inputs; ++in) {
#pragma GCC unroll 4
        for (int row = 0; row < kTile; ++row) {
#pragma omp simd
          for (int out = 0; out < Width; ++out) {
            sums[row][out] += sources[tap][row][in] * weights[tap][in][column + out];
          }
        }
      }
    }
    for (int row = 0; row < kTile; ++row) {
#pragma omp simd
      for (int out = 0; out < Width; ++out) {
        output[row * Outputs + out] += sums[row][out] + bias[column + out];
      }
    }
  }
};

[[gnu::always_inline]] inline const BeatSignal& rectified(const BeatSignal& state,
                                                          BeatSignal& scratch) {
  scratch.resize(state.size());
  for (std::size_t i = 0; i < state.size(); ++i) scratch[i] = state[i] > 0 ? state[i] : 0;
  return scratch;
}

template <int Channels, auto Dilations>
struct BeatBlocks {
  std::array<BeatLayer<Channels, Channels, 3>, Dilations.size()> layers;

  void load(const tensors::Tensors& file, const std::string& name) {
    for (std::size_t block = 0; block < layers.size(); ++block) {
      layers[block].load(file, name + "." + std::to_string(block));
    }
  }

  [[gnu::always_inline]] void apply(BeatSignal& state, BeatSignal& scratch) const {
    for (std::size_t block = 0; block < layers.size(); ++block) {
      layers[block].add(rectified(state, scratch), state, Dilations[block]);
    }
  }
};

struct BeatNetwork {
  BeatLayer<kBeatInputs, kBeatChannels, 3> first;
  BeatBlocks<kBeatChannels, kEarlyDilations> early;
  BeatLayer<kFold * kBeatChannels, kSlowChannels, 1> fold;
  BeatBlocks<kSlowChannels, kSlowDilations> slow;
  BeatLayer<kSlowChannels, kFold * kBeatChannels, 1> unfold;
  BeatBlocks<kBeatChannels, kLateDilations> late;
  BeatLayer<kBeatChannels, kBeatOutputs, 1> last;

  [[nodiscard, gnu::always_inline]] BeatSignal logits(BeatSignal signal) const {
    const std::size_t frames = signal.size() / kBeatInputs;
    BeatSignal state(frames * kBeatChannels);
    BeatSignal scratch;
    first.add(signal, state);
    early.apply(state, scratch);
    // Fresh memory costs as much as a layer, so `signal` is used again.
    signal.assign(frames / kFold * kSlowChannels, 0);
    fold.add(rectified(state, scratch), signal);
    slow.apply(signal, scratch);
    unfold.add(rectified(signal, scratch), state);
    late.apply(state, scratch);
    signal.assign(frames * kBeatOutputs, 0);
    last.add(rectified(state, scratch), signal);
    return signal;
  }
};

/// The layers are inlined, so that they are compiled for the wide vectors too.
CHORDCL_ALSO_FOR("fma")
BeatSignal beat_logits(const BeatNetwork& network, BeatSignal inputs) {
  return network.logits(std::move(inputs));
}

BeatNetwork load_beat_network() {
  const tensors::Tensors file = tensors::read(embedded::beat_weights());
  BeatNetwork network{};
  network.first.load(file, "first");
  network.early.load(file, "early");
  network.fold.load(file, "fold");
  network.slow.load(file, "slow");
  network.unfold.load(file, "unfold");
  network.late.load(file, "late");
  network.last.load(file, "last");
  return network;
}

/// For the frames from `first` to before `last`: each band against its level around the frame, so
/// that neither loudness nor tone matters, then a peak at each change of chord.
BeatSignal beat_inputs(const Onsets& onsets, std::span<const TimedChord> chords, int first,
                       int last) {
  const auto strengths = [&](int frame) {
    return onsets.at(std::clamp(frame, 0, onsets.frames() - 1));
  };
  // The strengths have so few digits that these sums are exact.
  std::array<double, Onsets::kBands> sums{};
  const auto count_in = [&](int frame, double sign) {
    const Onsets::Frame values = strengths(frame);
    for (int band = 0; band < Onsets::kBands; ++band) sums[band] += sign * values[band];
  };
  for (int frame = first - kLevelReach; frame < first + kLevelReach; ++frame) count_in(frame, 1);
  BeatSignal inputs((last - first + kGrain - 1) / kGrain * kGrain * kBeatInputs);
  for (int frame = first; frame < last; ++frame) {
    count_in(frame + kLevelReach, 1);
    const Onsets::Frame values = strengths(frame);
    const double floor = 0.02 * std::accumulate(sums.begin(), sums.end(), 0.0);
    for (int band = 0; band < Onsets::kBands; ++band) {
      const float level = static_cast<float>(sums[band] + floor) / (2 * kLevelReach + 1) + 1e-9F;
      inputs[(frame - first) * kBeatInputs + band] = 2 * std::log(1 + values[band] / level) - 1;
    }
    count_in(frame - kLevelReach, -1);
  }
  for (const TimedChord& chord : chords) {
    const double change = std::round((chord.start - onsets.start) / onsets.period) + kChangeDelay;
    if (change <= kChangeDelay || change < first - kChangeReach || change > last + kChangeReach)
      continue;
    for (int offset = 1 - kChangeReach; offset < kChangeReach; ++offset) {
      const int frame = static_cast<int>(change) + offset;
      if (frame < first || frame >= last) continue;
      float& peak = inputs[(frame - first) * kBeatInputs + Onsets::kBands];
      peak = std::max(peak, 1 - static_cast<float>(std::abs(offset)) / kChangeReach);
    }
  }
  return inputs;
}

float logistic(float logit) { return 1 / (1 + std::exp(-logit)); }

}  // namespace

std::vector<BeatEvidence> beat_evidence(const Onsets& onsets, std::span<const TimedChord> chords,
                                        int first, int last) {
  static const BeatNetwork network = load_beat_network();
  const BeatSignal logits = beat_logits(network, beat_inputs(onsets, chords, first, last));
  std::vector<BeatEvidence> evidence(last - first);
  for (std::size_t frame = 0; frame < evidence.size(); ++frame) {
    const auto row = std::span(logits).subspan(frame * kBeatOutputs);
    const Onsets::Frame bands = onsets.at(first + static_cast<int>(frame));
    const float onset = std::accumulate(bands.begin(), bands.end(), 0.0F);
    evidence[frame] = {logistic(row[0]), logistic(row[1]), {row[2], row[3], row[4]}, onset};
  }
  return evidence;
}

double beat_centre(std::span<const BeatEvidence> evidence, int frame) {
  if (frame == 0 || frame + 1 == std::ssize(evidence)) return frame;
  const float before = evidence[frame - 1].beat;
  const float after = evidence[frame + 1].beat;
  return frame + double{after - before} / (before + evidence[frame].beat + after + 0.1);
}

}  // namespace chordcl::music
