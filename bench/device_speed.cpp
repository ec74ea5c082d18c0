// The speed of all stages with the samples already on the device, and the time of each.

#include <fmt/core.h>

#include <chrono>
#include <random>
#include <string>

#include "dsp/chain.hpp"
#include "engine/startup.hpp"

namespace {

using namespace chordcl;

/// Fills the chain's block with clips of noise, four minutes each.
dsp::BlockCounts upload_clips(dsp::Tape& tape, dsp::Chain& chain) {
  std::vector<float> samples(chain.layout.samples());
  std::vector<dsp::Place> places(chain.layout.frames);
  std::minstd_rand random;
  for (float& sample : samples) sample = std::uniform_real_distribution(-0.5F, 0.5F)(random);
  for (int frame = 0; frame < chain.layout.frames; ++frame) {
    places[frame] = {chain.layout.before + frame * dsp::kHop,
                     frame % (240 * dsp::kSampleRate / dsp::kHop)};
  }
  chain.samples.write(*tape.queue, samples);
  chain.places.write(*tape.queue, places)->wait();
  return {chain.layout.samples(), chain.layout.frames};
}

/// Returns the frames that were scored.
double run_blocks(dsp::Tape& tape, dsp::Chain& chain, dsp::BlockCounts block, int count) {
  double frames = 0;
  for (int round = 0; round < count; ++round) {
    block.ended = chain.heard() + block.frames;
    frames += chain.run(block);
  }
  dsp::FrameScores first{};
  chain.scores.read(*tape.queue, std::span(&first, 1))->wait();
  return frames;
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 3) throw std::runtime_error("usage: device_speed DEVICE FRAMES_A_BLOCK");
  DeviceOptions options;
  options.device = argv[1];
  const engine::StartedDevice device = engine::start_device(options, dsp::file_weights());
  dsp::Tape tape(*device.model, {.block_frames = std::stoi(argv[2]), .profile = true});
  dsp::Chain chain(tape);
  const dsp::BlockCounts block = upload_clips(tape, chain);
  double all_frames = run_blocks(tape, chain, block, 2);

  double least = HUGE_VAL;
  for (int repeat = 0; repeat < 5; ++repeat) {
    const auto start = std::chrono::steady_clock::now();
    const double frames = run_blocks(tape, chain, block, 8);
    const std::chrono::duration<double, std::nano> time = std::chrono::steady_clock::now() - start;
    least = std::min(least, time.count() / frames);
    all_frames += frames;
  }
  fmt::print("{}: {:.1f} ns a frame\n", device.name, least);
  for (const auto& [cost, launches, seconds] : tape.profile().stages()) {
    fmt::print("  {:<9}{:>9.1f} ns{:>9.0f} GFLOP/s{:>7.0f} GB/s\n", cost.stage,
               seconds * 1e9 / all_frames, cost.operations / seconds / 1e9,
               cost.bytes / seconds / 1e9);
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
