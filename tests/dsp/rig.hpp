#pragma once

#include <cmath>
#include <cstring>
#include <memory>
#include <numbers>
#include <random>
#include <vector>

#include "audio/decoder.hpp"
#include "dsp/chain.hpp"
#include "dsp/opencl/load.hpp"
#include "dsp/pipeline.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/device.hpp"

namespace chordcl::test {

using Samples = std::vector<float>;
using Model = std::shared_ptr<const dsp::LoadedModel>;

/// Each variant is seconds of compiling, so this one tries two things at once.
inline constexpr std::string_view kHalfWithClfft =
    "frame_group=64,network_group=64,tile=8,half_precision=1,clfft=1";

/// On the tests' device, with `changes` to its usual variant.
inline Model load_model(const dsp::ShippedModel& shipped, std::string_view changes = "") {
  if (!on_opencl() && !dsp::needs_compiler(changes)) return dsp::load_builtin(shipped, changes);
  return dsp::load_opencl(shipped, device(), changes);
}

template <typename Element>
std::vector<Element> download(dsp::Tape& tape, const dsp::Buffer<Element>& buffer) {
  std::vector<Element> elements(buffer.size());
  buffer.read(*tape.queue, elements)->wait();
  return elements;
}

/// Ten seconds of a band, exactly as training reads them: a `Source` would remove their offset.
inline Samples music_clip() {
  audio::ByteStream bytes(source_dir() / "tests/dsp/data/clip.flac");
  const auto decoder = audio::open_decoder(bytes);
  Samples samples;
  while (const std::optional block = decoder->next()) {
    const auto part = std::get<std::span<float>>(block->samples);
    samples.insert(samples.end(), part.begin(), part.end());
  }
  return samples;
}

inline Samples noise(std::size_t count, unsigned seed) {
  std::mt19937 random(seed);
  std::uniform_real_distribution<float> sample(-0.5F, 0.5F);
  Samples samples(count);
  for (float& value : samples) value = sample(random);
  return samples;
}

/// A minor triad of sinusoids, `cents` from A440.
inline Samples triad(double seconds, double cents) {
  Samples samples(static_cast<std::size_t>(seconds * dsp::kSampleRate));
  for (const int semitones : {-12, -9, -5}) {
    const double step =
        2 * std::numbers::pi * 440 * std::exp2((semitones + cents / 100) / 12) / dsp::kSampleRate;
    double phase = 0;
    for (float& sample : samples) sample += static_cast<float>(0.2 * std::sin(phase += step));
  }
  return samples;
}

struct Recording final : dsp::Listener {
  void on_scores(std::span<const dsp::FrameScores> rows) override {
    for (dsp::FrameScores row : rows) {
      row.unused = {};
      scores.push_back(row);
    }
  }
  void on_onsets(std::span<const dsp::FrameOnsets> rows) override {
    onsets.insert(onsets.end(), rows.begin(), rows.end());
  }
  void on_end() override { ++ends; }

  /// Bit for bit.
  bool operator==(const Recording& other) const {
    return onsets == other.onsets && ends == other.ends && scores.size() == other.scores.size() &&
           std::memcmp(scores.data(), other.scores.data(), scores.size() * sizeof scores[0]) == 0;
  }

  std::vector<dsp::FrameScores> scores;
  std::vector<dsp::FrameOnsets> onsets;
  int ends = 0;
};

inline Recording record(const Model& model, const dsp::Settings& settings, const Samples& samples) {
  const auto recording = std::make_shared<Recording>();
  dsp::Pipeline pipeline(model, settings);
  pipeline.begin(recording);
  pipeline.push(samples);
  pipeline.end();
  pipeline.drain();
  return *recording;
}

/// Runs a clip through the chain as one block, and leaves every stage's output to be read.
struct OneBlock {
  OneBlock(Model on_device, dsp::Settings settings, const Samples& clip)
      : model(std::move(on_device)), tape(*model, settings), chain(tape) {
    Samples samples(chain.layout.samples());
    std::vector<dsp::Place> places(chain.layout.frames);
    dsp::Packer packer(chain.layout, {samples, places}, [&](const dsp::BlockCounts& block) {
      REQUIRE(frames == 0);
      chain.samples.write(*tape.queue, samples);
      chain.places.write(*tape.queue, places)->wait();
      frames = chain.run(block);
      return dsp::BlockMemory{samples, places};
    });
    packer.begin();
    packer.push(clip);
    packer.end();
    packer.send();
    REQUIRE(frames == static_cast<int>(clip.size()) / settings.hop + 1);
  }

  /// The first `width` values of each frame's row.
  std::vector<std::vector<double>> rows(const dsp::Buffer<float>& ring, std::size_t width) {
    const std::vector<float> values = download(tape, ring);
    std::vector<std::vector<double>> result;
    for (int frame = 0; frame < frames; ++frame) {
      const float* row = &values[frame * (ring.size() / tape.rows)];
      result.emplace_back(row, row + width);
    }
    return result;
  }

  Model model;
  dsp::Tape tape;
  dsp::Chain chain;
  int frames = 0;
};

/// The largest difference, relative to the largest expected value. Infinite for a NaN.
template <typename Actual, typename Expected>
double relative_error(const Actual& actual, const Expected& expected) {
  REQUIRE(actual.size() == expected.size());
  double error = 0;
  double peak = 1e-30;
  for (std::size_t index = 0; index < expected.size(); ++index) {
    if (std::isnan(actual[index])) return INFINITY;
    error = std::max<double>(error, std::abs(actual[index] - expected[index]));
    peak = std::max<double>(peak, std::abs(expected[index]));
  }
  return error / peak;
}

/// Sixteen bits round to about 1 part in 2,000, and the layers add their errors.
inline double network_tolerance(const Model& model) {
  return model->variant.precision() == dsp::Precision::Single ? 1e-4 : 5e-3;
}

}  // namespace chordcl::test
