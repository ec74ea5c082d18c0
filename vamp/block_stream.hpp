#pragma once

#include <cstddef>
#include <vector>

#include "chordcl/stream.hpp"

namespace chordcl::vamp {

/// How a host cuts a recording. Blocks overlap if the step is smaller than they are.
struct BlockLayout {
  unsigned channels = 0;
  unsigned step = 0;
  unsigned size = 0;
};

/// Joins a host's blocks into the recording that they came from, and analyses that.
class BlockStream {
 public:
  /// Throws `UsageError` for a rate or a layout that cannot be analysed.
  BlockStream(double sample_rate, BlockLayout layout, const AnalysisOptions& options);

  /// One array for each channel.
  void push(const float* const* block);
  Song finish();

 private:
  BlockLayout layout_;
  SongStream stream_;
  /// The latest block, interleaved. It waits because the last is padded.
  std::vector<float> held_;
};

}  // namespace chordcl::vamp
