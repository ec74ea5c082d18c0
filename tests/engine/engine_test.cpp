#include "chordcl/engine.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <numeric>

#include "audio/source.hpp"
#include "chordcl/chordcl.hpp"
#include "chordcl/stream.hpp"
#include "engine/live_stream.hpp"
#include "engine/startup.hpp"
#include "tests/support/device.hpp"
#include "tests/support/workspace.hpp"

namespace chordcl::test {
namespace {

using namespace engine;
namespace fs = std::filesystem;

fs::path clip(const std::string& name) { return source_dir() / "assets/clips" / (name + ".ogg"); }

DeviceOptions test_device() {
  DeviceOptions options;
  options.device = device_choice();
  return options;
}

std::vector<float> samples_of(const fs::path& path) {
  std::vector<float> samples(60 * audio::kAnalysisRate);
  samples.resize(audio::open_file(path)->read(samples));
  return samples;
}

bool same_chords(const std::vector<music::TimedChord>& one,
                 const std::vector<music::TimedChord>& other) {
  return std::ranges::equal(one, other, [](const auto& a, const auto& b) {
    return a.start == b.start && a.end == b.end && a.chord == b.chord &&
           a.confidence == b.confidence;
  });
}

struct BatchOutcome {
  std::map<std::size_t, Song> results;
  std::map<std::size_t, std::string> errors;
  double progress = 0;
};

BatchOutcome run_batch(Engine& engine, const std::vector<fs::path>& files, unsigned jobs) {
  BatchOutcome outcome;
  std::mutex mutex;
  const auto locked = [&](auto action) {
    return [&mutex, action](std::size_t index, auto value) {
      const std::lock_guard lock(mutex);
      action(index, std::move(value));
    };
  };
  engine.analyse(
      {.files = files,
       .options = {},
       .jobs = jobs,
       .on_result = locked(
           [&](std::size_t index, Song result) { outcome.results[index] = std::move(result); }),
       .on_error = locked(
           [&](std::size_t index, std::string cause) { outcome.errors[index] = std::move(cause); }),
       .on_progress = locked([&](std::size_t, double seconds) { outcome.progress += seconds; })});
  return outcome;
}

}  // namespace

TEST_CASE("an analysis covers its excerpt without gaps, with bars and probabilities on request") {
  Engine engine(test_device());
  AnalysisOptions options;
  options.excerpt = {2, 12};
  options.bars = false;
  CHECK_FALSE(engine.analyse(clip("band"), options).rhythm);
  options.bars = options.probabilities = true;
  const Song analysis = engine.analyse(clip("band"), options);
  double time = 2;
  for (const music::TimedChord& chord : analysis.chords) {
    CHECK(chord.start == time);
    CHECK(chord.end > chord.start);
    time = chord.end;
  }
  CHECK(time == Approx(12));
  CHECK(analysis.rhythm.value().beats.front().time >= 2);
  const Frames& frames = analysis.frames;
  const std::size_t count = static_cast<std::size_t>(10 / Frames::kPeriod) + 1;
  for (const std::size_t size :
       {frames.chroma.size(), frames.chords.size(), frames.bass.size(), frames.change.size()}) {
    CHECK(size == count);
  }
  CHECK(frames.beat.size() == static_cast<std::size_t>(10 / Frames::kBeatPeriod) + 1);
  CHECK(frames.downbeat.size() == frames.beat.size());
  // The clip has E minor from 4 to 6 s.
  const std::size_t in_e_minor = static_cast<std::size_t>(3 / Frames::kPeriod);
  CHECK(frames.chords[in_e_minor][music::chord_index({4, music::Quality::Min})] > 0.5);
  CHECK(frames.bass[in_e_minor][4] > 0.5);
}

TEST_CASE("a batch gives each file the chords that it has alone, and outlives bad files") {
  const std::vector<fs::path> files{clip("piano"), clip("absent"),           clip("silence"),
                                    clip("band"),  source_dir() / "LICENSE", clip("detuned")};
  Engine engine(test_device());
  const BatchOutcome outcome = run_batch(engine, files, GENERATE(1, 3));
  CHECK(outcome.errors.size() == 2);
  REQUIRE(outcome.results.size() == 4);
  double seconds = 0;
  for (const auto& [index, result] : outcome.results) {
    const Song alone = engine.analyse(files[index]);
    CHECK(same_chords(result.chords, alone.chords));
    CHECK(result.tuning_hz == alone.tuning_hz);
    seconds += alone.end;
  }
  CHECK(outcome.progress == Approx(seconds).margin(0.4));
}

TEST_CASE("a batch stops when a callback throws or it is cancelled") {
  const std::vector<fs::path> files(200, clip("band"));
  std::atomic<int> results = 0;
  std::atomic<bool> cancel = false;
  Batch batch;
  batch.files = files;
  batch.jobs = 2;
  batch.cancel = &cancel;
  Engine engine(test_device());
  batch.on_result = [](std::size_t, const Song&) { throw std::runtime_error("disk full"); };
  CHECK_THROWS_WITH(engine.analyse(batch), "disk full");
  batch.on_result = [&](std::size_t, const Song&) { cancel = ++results > 0; };
  engine.analyse(batch);
  CHECK(results >= 1);
  CHECK(results <= 2);
}

TEST_CASE("a stream gives the chords of the file, however it is split") {
  const std::vector samples = samples_of(clip("band"));
  SongStream stream(audio::kAnalysisRate, 1, {}, test_device());
  std::vector<music::TimedChord> chords;
  const std::size_t size = GENERATE(997, 100000);
  for (std::size_t at = 0; at < samples.size(); at += size) {
    stream.push(std::span(samples).subspan(at, std::min(size, samples.size() - at)));
    std::ranges::copy(stream.take(), std::back_inserter(chords));
  }
  std::ranges::copy(stream.finish().chords, std::back_inserter(chords));
  CHECK(same_chords(chords, Engine(test_device()).analyse(clip("band")).chords));
  CHECK_THROWS(stream.push(samples));
}

TEST_CASE("a long stream hands over its chords while it plays") {
  const std::vector band = samples_of(clip("band"));
  Options options;
  options.device = device_choice();
  Stream stream(audio::kAnalysisRate, 1, options), whole(audio::kAnalysisRate, 1, options);
  std::vector<Chord> chords;
  for (int copy = 0; copy < 5; ++copy) {
    whole.push(band.data(), band.size());
    stream.push(band.data(), band.size());
    std::ranges::copy(stream.take(), std::back_inserter(chords));
  }
  // Two minutes are in, and no chord waits longer than the look-ahead and the matcher's lag.
  REQUIRE(chords.size() > 30);
  CHECK(chords.back().end > 60);
  std::ranges::copy(stream.finish().chords, std::back_inserter(chords));
  CHECK(std::ranges::equal(chords, whole.finish().chords, [](const Chord& a, const Chord& b) {
    return a.start == b.start && a.end == b.end && a.label == b.label;
  }));
}

TEST_CASE("engines and streams share a device that was started once") {
  const auto started = [] { return start_device(test_device(), dsp::file_weights()).model; };
  const std::weak_ptr model = started();
  const long idle = model.use_count();
  const SongStream stream(audio::kAnalysisRate, 1, {}, test_device());
  CHECK(model.use_count() == idle + 1);

  const std::vector files{clip("piano")};
  long analysing = 0;
  Batch batch;
  batch.files = files;
  batch.on_result = [&](std::size_t, const Song&) { analysing = model.use_count(); };
  Engine(test_device()).analyse(batch);
  CHECK(analysing > idle + 1);
  CHECK(started() == model.lock());
}

TEST_CASE("a live frame comes with the sample that completes it") {
  const std::vector samples = samples_of(clip("guitar"));
  LiveOptions options;
  options.hop = GENERATE(512, 1024);
  options.vocabulary = music::Vocabulary::MajMin;
  LiveStream at_once(options, test_device());
  const std::span expected = at_once.push(samples);
  REQUIRE(expected.size() == samples.size() / options.hop);

  LiveStream stream(options, test_device());
  for (int frame = 0; frame < 40; ++frame) {
    const auto hop = std::span(samples).subspan(frame * options.hop, options.hop);
    CHECK(stream.push(hop.first(options.hop - 1)).empty());
    const std::span frames = stream.push(hop.last(1));
    REQUIRE(frames.size() == 1);
    CHECK(frames[0].time == Approx((frame + 1.) * options.hop / audio::kAnalysisRate));
    CHECK(frames[0].chords == expected[frame].chords);
    CHECK(std::reduce(frames[0].chords.begin(), frames[0].chords.end()) == Approx(1).margin(1e-5));
    CHECK(frames[0].chords[static_cast<int>(music::Quality::Dom7)] == 0);
  }
}

TEST_CASE("the profile has every stage that ran, with its time") {
  DeviceOptions options = test_device();
  options.profile = true;
  Engine engine(options);
  engine.analyse(clip("piano"));
  std::string stages;
  for (const StageProfile& stage : engine.profile()) {
    stages += stage.stage + " ";
    CHECK(stage.seconds > 0);
    CHECK(stage.bytes > 0);
  }
  CHECK(stages == "upload decimate fft tuning onsets pitch compress chroma blocks head download ");
}

}  // namespace chordcl::test
