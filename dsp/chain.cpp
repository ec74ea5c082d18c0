#include "dsp/chain.hpp"

#include <algorithm>

namespace chordcl::dsp {
namespace {

BlockLayout block_layout(const Tape& tape) {
  const Model& model = tape.loaded.model;
  return {.hop = tape.settings.hop,
          .before = Spectrum::reach_before(model),
          .after = std::max(
              {model.bass_end, model.treble_end, tape.settings.onsets ? Onsets::kReachAfter : 0}),
          .frames = tape.capacity};
}

}  // namespace

Chain::Chain(Tape& tape)
    : layout(block_layout(tape)),
      samples(tape.device, layout.samples()),
      places(tape.device, layout.frames),
      spectrum(tape, layout.samples()),
      tuning(tape),
      scores(tape.device, tape.capacity),
      tape_(tape),
      reached_(2 + tape.loaded.model.dilations.size()) {
  for (int number = 0; number < tape.loaded.model.networks; ++number) {
    networks.emplace_back(tape, number);
  }
  if (tape.settings.onsets) onsets.emplace(tape);
}

int Chain::run(const BlockCounts& block) {
  Frames frames = tape_.frames(heard(), heard() + block.frames, heard() + block.frames);
  reached_.front() += block.frames;
  if (frames.count > 0) {
    spectrum.decimate(samples, block.samples);
    spectrum.transform(frames, places, samples);
    tuning.vote(frames, places, spectrum.bass);
    if (onsets) onsets->run(frames.count, places, samples);
  }

  frames = advance(1, tape_.settings.tuning_look_ahead, block.ended);
  if (frames.count > 0) {
    tuning.estimate(frames);
    spectrum.filter(frames);
    spectrum.compress(frames);
    for (Network& network : networks) network.chroma(frames, spectrum.compressed);
  }

  for (std::size_t index = 0; index < tape_.loaded.model.dilations.size(); ++index) {
    frames = advance(2 + index, networks.front().look_ahead(index), block.ended);
    if (frames.count == 0) continue;
    for (Network& network : networks) network.block(index, frames);
  }
  if (frames.count > 0) {
    for (Network& network : networks) network.head(frames, scores);
  }
  return frames.count;
}

Frames Chain::advance(std::size_t step, int look_ahead, std::int64_t ended) {
  const std::int64_t first = reached_[step];
  const std::int64_t input = reached_[step - 1];
  const std::int64_t possible = std::max(input - look_ahead, input >= ended ? ended : 0);
  reached_[step] = std::clamp(possible, first, first + tape_.capacity);
  return tape_.frames(first, reached_[step], heard());
}

}  // namespace chordcl::dsp
