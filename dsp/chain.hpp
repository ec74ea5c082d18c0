#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "dsp/network.hpp"
#include "dsp/onsets.hpp"
#include "dsp/packer.hpp"
#include "dsp/spectrum.hpp"
#include "dsp/tape.hpp"
#include "dsp/tuning.hpp"

namespace chordcl::dsp {

/// All the stages on the device. Clips follow each other on one tape of frames, and a stage that
/// looks ahead stays that far behind the one before it, except in clips that have ended. So each
/// frame is computed once, in the same way, however the samples were cut into blocks.
class Chain {
 public:
  explicit Chain(Tape& tape);

  /// Takes the block that is in `samples` and `places`, which may be empty, and returns for how
  /// many more frames `scores` will hold the scores.
  int run(const BlockCounts& block);

  /// Frames that have been taken, and that have been scored.
  [[nodiscard]] std::int64_t heard() const { return reached_.front(); }
  [[nodiscard]] std::int64_t scored() const { return reached_.back(); }

  const BlockLayout layout;
  Buffer<float> samples;
  Buffer<Place> places;
  Spectrum spectrum;
  Tuning tuning;
  std::vector<Network> networks;
  /// Those of the last launch.
  Buffer<FrameScores> scores;
  std::optional<Onsets> onsets;

 private:
  Frames advance(std::size_t step, int look_ahead, std::int64_t ended);

  Tape& tape_;
  /// The frames done by the transforms, by the chroma, and by each block.
  std::vector<std::int64_t> reached_;
};

}  // namespace chordcl::dsp
