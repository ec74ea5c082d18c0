#include <future>

#include "tests/dsp/rig.hpp"

namespace chordcl::test {
namespace {

/// Longer than every look-ahead together, so that the rings wrap.
Samples long_clip() {
  const Samples part = music_clip();
  Samples samples;
  for (int copy = 0; copy < 6; ++copy)
    samples.insert(samples.end(), part.begin() + 777 * copy, part.end());
  return samples;
}

}  // namespace

TEST_CASE("the scores are bit-identical whatever the blocks and the pushes") {
  const Model model = load_model(dsp::file_weights());
  const Samples clip = long_clip();
  const Recording whole = record(model, {.block_frames = 1000, .onsets = true}, clip);
  REQUIRE(whole.scores.size() == clip.size() / dsp::kHop + 1);
  REQUIRE(whole.onsets.size() == whole.scores.size());
  REQUIRE(whole.ends == 1);

  std::mt19937 random(5);
  for (const int block_frames : {0, 1, 7, 32, 160}) {
    const auto pieces = std::make_shared<Recording>();
    dsp::Pipeline pipeline(model, {.block_frames = block_frames, .onsets = true});
    pipeline.begin(pieces);
    for (std::span rest(clip); !rest.empty();) {
      const std::size_t count = std::min<std::size_t>(rest.size(), random() % 30000);
      pipeline.push(rest.first(count));
      rest = rest.subspan(count);
      if (random() % 8 == 0) pipeline.drain();
    }
    pipeline.end();
    pipeline.drain();
    INFO("blocks of " << block_frames);
    CHECK((*pieces == whole));
  }
}

TEST_CASE("clips that share launches have the scores that they have alone") {
  const Model model = load_model(dsp::file_weights());
  const Samples music = long_clip();
  std::mt19937 random(6);
  std::vector<Samples> clips{{},           {0.5F},       noise(1023, 1), noise(1024, 2),
                             triad(2, 48), triad(2, -48)};
  for (int count = 0; count < 8; ++count) {
    const auto start = music.begin() + random() % 100000;
    clips.emplace_back(start, start + random() % (count < 2 ? 300000 : 30000));
  }
  std::ranges::shuffle(clips, random);
  std::vector<Recording> alone;
  alone.reserve(clips.size());
  for (const Samples& clip : clips) alone.push_back(record(model, {.onsets = true}, clip));

  for (const int block_frames : {0, 13}) {
    std::vector<std::shared_ptr<Recording>> packed;
    dsp::Pipeline pipeline(model, {.block_frames = block_frames, .onsets = true});
    for (const Samples& clip : clips) {
      pipeline.begin(packed.emplace_back(std::make_shared<Recording>()));
      pipeline.push(clip);
      pipeline.end();
    }
    pipeline.drain();
    for (std::size_t index = 0; index < clips.size(); ++index) {
      INFO("blocks of " << block_frames << ", clip of " << clips[index].size());
      CHECK((*packed[index] == alone[index]));
    }
  }
}

TEST_CASE("pipelines on several threads share a model, while their launches grow") {
  const Model model = load_model(dsp::file_weights());
  const Samples music = music_clip();
  const auto clip = [&](int index) { return Samples(music.begin(), music.begin() + 4000 * index); };
  std::vector<std::future<Recording>> threads(24);
  for (int index = 0; index < std::ssize(threads); ++index) {
    threads[index] = std::async(std::launch::async, record, model, dsp::Settings(), clip(index));
  }
  for (const auto& thread : threads) thread.wait();
  for (const int index : {1, 12, 23})
    CHECK((threads[index].get() == record(model, {}, clip(index))));
}

TEST_CASE("at half the hop, every second frame is the frame of the whole hop") {
  const Model model = load_model(dsp::live_weights());
  const Samples clip = long_clip();
  const Recording whole = record(model, {.tuning_look_ahead = 0}, clip);
  const Recording halves =
      record(model, {.hop = 512, .tuning_look_ahead = 0, .block_frames = 9}, clip);
  Recording even;
  for (std::size_t frame = 0; frame < halves.scores.size(); frame += 2)
    even.scores.push_back(halves.scores[frame]);
  even.ends = 1;
  CHECK((even == whole));
}

TEST_CASE("scores come before a whole block is full") {
  const auto recording = std::make_shared<Recording>();
  dsp::Pipeline pipeline(load_model(dsp::live_weights()),
                         {.tuning_look_ahead = 0, .block_frames = 1000});
  pipeline.begin(recording);
  for (int frame = 0; frame < 300; ++frame) pipeline.push(Samples(dsp::kHop));
  CHECK(recording->scores.size() == 128);
}

TEST_CASE("absurdly loud samples give finite scores") {
  Samples clip = noise(20000, 7);
  for (float& sample : clip) sample *= 3e38F;
  for (const dsp::FrameScores& frame : record(load_model(dsp::file_weights()), {}, clip).scores) {
    CHECK(std::isfinite(frame.no_chord + frame.cents));
  }
}

TEST_CASE("variants that cannot be built are refused") {
  const char* settings = GENERATE("tile=0", "tiles=4", "tile=x", "ring=1000", "half_precision=1");
  CHECK_THROWS_AS(dsp::Variant().with(settings), std::runtime_error);
}

}  // namespace chordcl::test
