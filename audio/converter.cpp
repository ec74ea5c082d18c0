#include "audio/converter.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <stdexcept>

#include "simd/wide_vectors.hpp"

namespace chordcl::audio {
namespace {

constexpr double kLowestRate = 4000;
constexpr double kHighestRate = 768000;
constexpr int kMostChannels = 64;
/// Some programs write floats on the scale of 16-bit integers. Anything far louder is damage.
constexpr float kLoudestSample = 1e5;

/// Without their sign, floats order as their bits do, with "not a number" above all.
CHORDCL_ALSO_FOR("avx2")
bool all_valid(std::span<const float> samples) {
  std::int32_t largest = 0;
#pragma GCC unroll 4
  for (const float sample : samples) {
    largest = std::max(largest, std::bit_cast<std::int32_t>(sample) & INT32_MAX);
  }
  return largest <= std::bit_cast<std::int32_t>(kLoudestSample);
}

/// Silences samples that are not usable numbers, and counts them.
int silence_invalid(std::span<float> samples) {
  if (all_valid(samples)) return 0;
  int count = 0;
  for (float& sample : samples) {
    const bool valid = std::abs(sample) <= kLoudestSample;
    count += valid ? 0 : 1;
    sample = valid ? sample : 0;
  }
  return count;
}

}  // namespace

void check_layout(double rate, int channels) {
  if (!(rate >= kLowestRate && rate <= kHighestRate)) {
    throw std::runtime_error(
        fmt::format("a sample rate of {} Hz is outside the limits of {} to {} Hz", rate,
                    kLowestRate, kHighestRate));
  }
  if (channels < 1 || channels > kMostChannels) {
    throw std::runtime_error(
        fmt::format("{} channels are outside the limits of 1 to {}", channels, kMostChannels));
  }
}

Converter::Converter(const Excerpt& excerpt, double seconds)
    : excerpt_(excerpt), seconds_(seconds) {}

void Converter::push(const Block& block, std::vector<float>& output) {
  follow_layout(block, output);
  const std::span mono = as_mono(block);
  const auto frames = static_cast<double>(mono.size());
  const auto frame_at = [&](double time) {
    const double frame = (time - seconds_) * rate_;
    return frame <= 0        ? mono.begin()
           : frame >= frames ? mono.end()
                             : mono.begin() + std::lround(frame);
  };
  const std::span wanted(frame_at(excerpt_.start), frame_at(excerpt_.end.value_or(HUGE_VAL)));
  resampler_->push(offset_remover_->push(wanted), output);
  seconds_ += frames / rate_;
}

void Converter::finish(std::vector<float>& output) {
  if (!resampler_) return;
  resampler_->push(offset_remover_->finish(), output);
  resampler_->finish(output);
}

std::vector<std::string> Converter::warnings() const {
  if (invalid_samples_ == 0) return {};
  return {fmt::format("{} invalid samples were taken as silence", invalid_samples_)};
}

std::span<float> Converter::as_mono(const Block& block) {
  if (const auto* floats = std::get_if<std::span<float>>(&block.samples)) {
    invalid_samples_ += silence_invalid(*floats);
    if (block.channels == 1) return *floats;
  }
  std::visit(
      [&](auto samples) {
        mono_.resize(samples.size() / block.channels);
        mixdown_->mix(samples, mono_);
      },
      block.samples);
  return mono_;
}

void Converter::follow_layout(const Block& block, std::vector<float>& output) {
  check_layout(block.rate, block.channels);
  if (block.channels != channels_) mixdown_ = std::make_unique<Mixdown>(block.channels);
  if (block.rate != rate_) {
    finish(output);
    offset_remover_ = std::make_unique<OffsetRemover>(block.rate);
    resampler_ = std::make_unique<Resampler>(block.rate);
  }
  channels_ = block.channels;
  rate_ = block.rate;
}

}  // namespace chordcl::audio
