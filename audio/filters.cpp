#include "audio/filters.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "audio/source.hpp"
#include "simd/lanes.hpp"
#include "simd/wide_vectors.hpp"

namespace chordcl::audio {
namespace {

using simd::kLanes;
using simd::Lanes;
using simd::lanes_at;

constexpr double kHighestAnalysedHz = 4300;
/// Outputs that a halver computes side by side, in registers.
constexpr std::size_t kHalverTile = 4 * kLanes;

/// How many samples a filter must reach to either side, to fall from flat to -60 dB within
/// `transition` cycles a sample.
double reach_for(double transition) { return 2 / transition; }

/// A low-pass filter's weight at `offset` samples from its centre; `cutoff` is in cycles a sample.
double low_pass_weight(double offset, double cutoff, double reach) {
  constexpr double kSteepness = 6.3;
  const double place = offset / reach;
  // As good as Kaiser's window, without a Bessel function.
  const double window = std::exp(kSteepness * (std::sqrt(std::max(1 - place * place, 0.)) - 1));
  if (offset == 0) return 2 * cutoff;
  return window * std::sin(2 * std::numbers::pi * cutoff * offset) / (std::numbers::pi * offset);
}

void grow_to(std::vector<float>& samples, std::size_t size) {
  if (samples.size() < size) samples.resize(size);
}

CHORDCL_ALSO_FOR("avx2")
void deal_pairs(const float* input, std::size_t pairs, float* first, float* second) {
  std::size_t pair = 0;
  for (; pair + kLanes <= pairs; pair += kLanes) {
    const simd::Pairs dealt(input + 2 * pair);
    lanes_at(first + pair)->value = dealt.even;
    lanes_at(second + pair)->value = dealt.odd;
  }
  for (; pair < pairs; ++pair) {
    first[pair] = input[2 * pair];
    second[pair] = input[2 * pair + 1];
  }
}

/// Works in whole tiles, and so past `count`.
CHORDCL_ALSO_FOR("fma")
void filter_half_band(std::span<const float> weights, const float* even, const float* odd,
                      std::size_t count, float* output) {
  for (std::size_t first = 0; first < count; first += kHalverTile) {
    const std::size_t centre = first + weights.size();
    Lanes sums[kHalverTile / kLanes];
    for (std::size_t part = 0; part < std::size(sums); ++part) {
      sums[part] = 0.5F * lanes_at(even + centre + part * kLanes)->value;
    }
    for (std::size_t tap = 0; tap < weights.size(); ++tap) {
      for (std::size_t part = 0; part < std::size(sums); ++part) {
        const float* after = odd + centre + part * kLanes;
        sums[part] +=
            weights[tap] * (lanes_at(after + tap)->value + lanes_at(after - tap - 1)->value);
      }
    }
    for (std::size_t part = 0; part < std::size(sums); ++part) {
      lanes_at(output + first + part * kLanes)->value = sums[part];
    }
  }
}

}  // namespace

Halver::Halver(double input_rate) {
  const double reach = reach_for(0.5 - 2 * kHighestAnalysedHz / input_rate);
  weights_.resize(std::lround(std::ceil(reach / 2)));
  for (std::size_t tap = 0; tap < weights_.size(); ++tap) {
    weights_[tap] = low_pass_weight(2. * tap + 1, 0.25, 2. * weights_.size());
  }
  // The silence before the start.
  held_ = 2 * weights_.size();
}

std::span<const float> Halver::push(std::span<const float> input) {
  const std::size_t room = (held_ + input.size()) / 2 + 1 + kHalverTile;
  for (std::vector<float>* samples : {&even_, &odd_, &output_}) grow_to(*samples, room);
  if (held_ % 2 == 1 && !input.empty()) {
    odd_[held_++ / 2] = input.front();
    input = input.subspan(1);
  }
  deal_pairs(input.data(), input.size() / 2, &even_[held_ / 2], &odd_[held_ / 2]);
  held_ += input.size();
  if (input.size() % 2 == 1) even_[held_ / 2] = input.back();

  const std::size_t overlap = 2 * weights_.size() - 1;
  if (held_ / 2 <= overlap) return {};
  const std::size_t count = held_ / 2 - overlap;
  filter_half_band(weights_, even_.data(), odd_.data(), count, output_.data());
  for (std::vector<float>* samples : {&even_, &odd_}) {
    std::copy(&(*samples)[count], &(*samples)[count + overlap + 1], samples->begin());
  }
  held_ -= 2 * count;
  return std::span(output_).first(count);
}

struct Interpolator::Design {
  explicit Design(double rate) : input_rate(rate) {
    constexpr int kTicksPerHertz = 64;
    const std::int64_t input = std::llround(rate * kTicksPerHertz);
    const std::int64_t common = std::gcd(input, kAnalysisRate * kTicksPerHertz);
    ticks_per_output = input / common;
    ticks_per_input = kAnalysisRate * kTicksPerHertz / common;
    // Enough for every usual rate. Others take a near phase, which adds noise at -60 dB.
    constexpr std::int64_t kMostPhases = 1024;
    phases = std::min(ticks_per_input, kMostPhases);

    // A low rate's mirror image begins inside the analysed band.
    const bool low = rate < 2 * kHighestAnalysedHz;
    const double flat = (low ? 0.45 * rate : kHighestAnalysedHz) / rate;
    const double stop = (low ? 0.5 * rate : kAnalysisRate - kHighestAnalysedHz) / rate;
    taps = kLanes * std::lround(std::ceil(2 * reach_for(stop - flat) / kLanes));
    const double reach = taps / 2.;
    for (std::int64_t phase = 0; phase < phases; ++phase) {
      for (std::size_t tap = 0; tap < taps; ++tap) {
        const double offset = tap + 1 - reach - static_cast<double>(phase) / phases;
        weights.push_back(low_pass_weight(offset, (flat + stop) / 2, reach));
      }
    }
  }

  double input_rate;
  std::int64_t ticks_per_input;
  std::int64_t ticks_per_output;
  std::int64_t phases;
  std::size_t taps;
  /// `taps` for each phase.
  std::vector<float> weights;
};

namespace {

/// Moves `ticks` on, and returns how many input samples are no longer needed.
CHORDCL_ALSO_FOR("fma")
std::size_t interpolate(const Interpolator::Design& design, const float* input, std::int64_t& ticks,
                        std::span<float> output) {
  const std::int64_t whole = design.ticks_per_output / design.ticks_per_input;
  const std::int64_t part = design.ticks_per_output % design.ticks_per_input;
  const std::int64_t phases_per_tick = (design.phases << 32) / design.ticks_per_input;
  const float* first = input;
  for (float& sample : output) {
    const float* weights = &design.weights[(ticks * phases_per_tick >> 32) * design.taps];
    Lanes sum{};
    for (std::size_t tap = 0; tap < design.taps; tap += kLanes) {
      sum += lanes_at(weights + tap)->value * lanes_at(first + tap)->value;
    }
    const auto half = Lanes{sum[4], sum[5], sum[6], sum[7], 0, 0, 0, 0} + sum;
    sample = (half[0] + half[2]) + (half[1] + half[3]);
    const bool carries = ticks + part >= design.ticks_per_input;
    ticks += carries ? part - design.ticks_per_input : part;
    first += whole + (carries ? 1 : 0);
  }
  return first - input;
}

}  // namespace

Interpolator::Interpolator(double input_rate) {
  // A design takes longer than a short clip, and a library's clips mostly share their rate.
  thread_local std::shared_ptr<const Design> latest;
  if (!latest || latest->input_rate != input_rate) latest = std::make_shared<Design>(input_rate);
  design_ = latest;
  recent_.resize(design_->taps / 2 - 1);
}

std::span<const float> Interpolator::push(std::span<const float> input) {
  recent_.insert(recent_.end(), input.begin(), input.end());
  if (recent_.size() < design_->taps) return {};
  const std::int64_t starts = recent_.size() - design_->taps + 1;
  const std::size_t count =
      (starts * design_->ticks_per_input - ticks_ - 1) / design_->ticks_per_output + 1;
  grow_to(output_, count);
  const std::span output = std::span(output_).first(count);
  recent_.erase(recent_.begin(),
                recent_.begin() + interpolate(*design_, recent_.data(), ticks_, output));
  return output;
}

}  // namespace chordcl::audio
