#include "audio/converter.hpp"

#include <random>

#include "tests/audio/signals.hpp"
#include "tests/support/catch.hpp"

namespace chordcl::audio {
namespace {

std::vector<float> convert(std::vector<float> samples, double rate, int channels = 1) {
  Converter converter;
  std::vector<float> output;
  converter.push({rate, channels, samples}, output);
  converter.finish(output);
  return output;
}

/// In decibels from that of `test::sine`, away from the ends.
double level(std::span<const float> samples) {
  const std::span middle = samples.subspan(1000, samples.size() - 2000);
  return 10 * std::log10(test::dot(middle, middle) / middle.size() / 0.125);
}

/// The same for what lies below 4.3 kHz, through a filter far longer than the resampler's.
double level_in_band(std::span<const float> samples) {
  constexpr int kReach = 200;
  constexpr double kPi = std::numbers::pi;
  std::vector<float> weights;
  for (double offset = 0.5 - kReach; offset < kReach; ++offset) {
    weights.push_back(std::pow(std::cos(kPi * offset / (2 * kReach)), 8) *
                      std::sin(2 * kPi * 4150 / kAnalysisRate * offset) / (kPi * offset));
  }
  double energy = 0;
  constexpr int kProbes = 16;
  for (int probe = 0; probe < kProbes; ++probe) {
    energy += std::pow(test::dot(weights, samples.subspan(100 + probe * probe)), 2);
  }
  return 10 * std::log10(energy / kProbes / 0.125);
}

std::vector<float> stereo(std::span<const float> samples, float left, float right,
                          float offset = 0) {
  std::vector<float> both;
  for (const float sample : samples)
    both.insert(both.end(), {left * sample + offset, right * sample + offset});
  return both;
}

}  // namespace

TEST_CASE("resampling keeps the analysed band, in level and in time") {
  const double rate = GENERATE(11025, 16000, 22050, 32000, 44056, 44100, 48000, 192000, 768000);
  const double hertz = GENERATE(33, 440, 4200);
  const std::vector output = convert(test::sine(hertz, rate, 1), rate);
  CHECK(output.size() == kAnalysisRate);
  CHECK(level(output) == Approx(0).margin(0.03));
  CHECK(test::likeness(output, test::sine(hertz, kAnalysisRate, 1)) > 0.9999);
}

TEST_CASE("raising a low rate adds no mirror image") {
  const std::vector output = convert(test::sine(3950, 8000, 1), 8000);
  const std::vector image = test::sine(4050, kAnalysisRate, 1);
  const auto middle = [](std::span<const float> samples) { return samples.subspan(2205, 6615); };
  CHECK(std::abs(test::dot(middle(output), middle(image)) / test::dot(image, image)) < 1e-4);
  CHECK(level(convert(test::sine(3500, 8000, 1), 8000)) == Approx(0).margin(0.02));
}

TEST_CASE("tones that would alias into the analysed band are removed") {
  const double rate = GENERATE(16000, 32000, 44100, 48000, 96000);
  for (int hertz = 6730; hertz < rate / 2; hertz += 197) {
    INFO(hertz << " Hz at " << rate);
    const std::vector output = convert(test::sine(hertz, rate, 0.1), rate);
    CHECK(level_in_band(output) < -60);
  }
}

TEST_CASE("resampling does not depend on how the input is split") {
  const double rate = GENERATE(8000, 44100, 48000);
  const std::vector input = test::sine(440, rate, 1);
  std::mt19937 random(1);
  Resampler resampler(rate);
  std::vector<float> output;
  for (std::span rest(input); !rest.empty();) {
    const std::size_t count = std::min<std::size_t>(random() % (1 << random() % 10), rest.size());
    resampler.push(rest.first(count), output);
    rest = rest.subspan(count);
  }
  resampler.finish(output);
  CHECK(output == convert(input, rate));
}

TEST_CASE("channels add up whatever their polarity") {
  const std::vector tone = test::sine(440, 44100, 1);
  CHECK(level(convert(stereo(tone, 1, 1), 44100, 2)) == Approx(0).margin(0.1));
  CHECK(level(convert(stereo(tone, 1, -1), 44100, 2)) == Approx(0).margin(0.1));
  CHECK(level(convert(stereo(tone, 0, 1), 44100, 2)) == Approx(-6).margin(0.1));
  // An offset that both channels share must not hide that they cancel.
  const std::vector offset = convert(stereo(tone, 0.1, -0.1, 0.5), 44100, 2);
  CHECK(level(offset) == Approx(-20).margin(0.1));
}

TEST_CASE("a DC offset is removed from the first sample to the last") {
  const std::vector tone = test::sine(440, 44100, GENERATE(0.2, 1));
  const std::vector clean = convert(stereo(tone, 0.01, 0.01), 44100, 2);
  const std::vector shifted = convert(stereo(tone, 0.01, 0.01, 0.3), 44100, 2);
  CHECK(shifted.size() == clean.size());
  CHECK(test::likeness(shifted, clean) > 0.9999);
}

TEST_CASE("samples that are not numbers do not spoil their neighbours") {
  std::vector input = test::sine(440, 44100, 1);
  input[1000] = NAN;
  input[2000] = INFINITY;
  input[3000] = -3e38F;
  Converter converter;
  std::vector<float> output;
  converter.push({44100, 1, input}, output);
  converter.finish(output);
  CHECK(test::likeness(output, test::sine(440, kAnalysisRate, 1)) > 0.999);
  CHECK(converter.warnings() ==
        std::vector<std::string>{"3 invalid samples were taken as silence"});
}

}  // namespace chordcl::audio
