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

std::vector<float> stereo(std::span<const float> samples, float left, float right,
                          float offset = 0) {
  std::vector<float> both;
  for (const float sample : samples)
    both.insert(both.end(), {left * sample + offset, right * sample + offset});
  return both;
}

}  // namespace

TEST_CASE("resampling keeps the analysed band, in level and in time") {
  const double rate = GENERATE(11025, 16000, 22050, 44100, 48000, 192000);
  const double hertz = GENERATE(33, 440, 4200);
  const std::vector output = convert(test::sine(hertz, rate, 1), rate);
  CHECK(output.size() == kAnalysisRate);
  CHECK(level(output) == Approx(0).margin(0.4));
  CHECK(test::likeness(output, test::sine(hertz, kAnalysisRate, 1)) > 0.999);
}

TEST_CASE("tones that would alias into the analysed band are removed") {
  const double rate = GENERATE(44100, 48000);
  const double hertz = GENERATE(6800, 10585, 11465, 21000);
  CHECK(level(convert(test::sine(hertz, rate, 1), rate)) < -90);
}

TEST_CASE("resampling does not depend on how the input is split") {
  const std::vector input = test::sine(440, 48000, 1);
  std::mt19937 random(1);
  Resampler resampler(48000);
  std::vector<float> output;
  for (std::span rest(input); !rest.empty();) {
    const std::size_t count = std::min<std::size_t>(random() % 700, rest.size());
    resampler.push(rest.first(count), output);
    rest = rest.subspan(count);
  }
  resampler.finish(output);
  CHECK(output == convert(input, 48000));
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
