#include "audio/resampler.hpp"

#include <soxr.h>

#include <mutex>
#include <stdexcept>
#include <string>

#include "audio/source.hpp"

namespace chordcl::audio {
namespace {

constexpr double kHighestAnalysedHz = 4300;

void check_soxr(soxr_error_t error) {
  if (error != nullptr) throw std::runtime_error(std::string("cannot resample: ") + error);
}

soxr* create_filter(double input_rate) {
  // The cheapest filter: aliases are 96 dB down, and the band is flat within 0.4 dB.
  soxr_quality_spec_t quality = soxr_quality_spec(SOXR_LQ, 0);
  quality.passband_end = kHighestAnalysedHz / (kAnalysisRate / 2.);
  // soxr_create writes global variables.
  static std::mutex creating;
  const std::scoped_lock lock(creating);
  soxr_error_t error = nullptr;
  soxr* filter = soxr_create(input_rate, kAnalysisRate, 1, &error, nullptr, &quality, nullptr);
  check_soxr(error);
  return filter;
}

}  // namespace

Resampler::Resampler(double input_rate)
    : ratio_(kAnalysisRate / input_rate), filter_(create_filter(input_rate), soxr_delete) {}

void Resampler::push(std::span<const float> input, std::vector<float>& output) {
  if (!input.empty()) process(input.data(), input.size(), output);
}

void Resampler::finish(std::vector<float>& output) { process(nullptr, 0, output); }

void Resampler::process(const float* input, std::size_t count, std::vector<float>& output) {
  const std::size_t kept = output.size();
  const auto room =
      static_cast<std::size_t>(static_cast<double>(count) * ratio_ + soxr_delay(filter_.get()) + 2);
  output.resize(kept + room);
  std::size_t written = 0;
  check_soxr(soxr_process(filter_.get(), input, count, nullptr, &output[kept], room, &written));
  output.resize(kept + written);
}

}  // namespace chordcl::audio
