#include "vamp/block_stream.hpp"

#include "chordcl/errors.hpp"

namespace chordcl::vamp {

BlockStream::BlockStream(double sample_rate, BlockLayout layout, const AnalysisOptions& options)
    : layout_(layout),
      // A driver has no place in somebody else's process.
      stream_(sample_rate, static_cast<int>(layout.channels), options,
              {.device = std::string(kBuiltinDevice)}) {
  if (layout.step == 0 || layout.step > layout.size) {
    throw UsageError("the step must be from 1 to the block size, or sound is left out");
  }
}

void BlockStream::push(const float* const* block) {
  const std::size_t channels = layout_.channels;
  if (!held_.empty()) stream_.push(std::span(held_).first(layout_.step * channels));
  held_.resize(layout_.size * channels);
  for (std::size_t channel = 0; channel < channels; ++channel) {
    for (std::size_t frame = 0; frame < layout_.size; ++frame) {
      held_[frame * channels + channel] = block[channel][frame];
    }
  }
}

Song BlockStream::finish() {
  while (!held_.empty() && held_.back() == 0) held_.pop_back();
  held_.resize((held_.size() + layout_.channels - 1) / layout_.channels * layout_.channels);
  stream_.push(held_);
  return stream_.finish();
}

}  // namespace chordcl::vamp
