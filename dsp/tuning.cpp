#include "dsp/tuning.hpp"

#include <cmath>

namespace chordcl::dsp {

Tuning::Tuning(Lane& lane)
    : lane_(lane),
      stride_(2 * lane.stride),
      votes_(lane.loaded.program, "tuning_votes"),
      mean_(lane.loaded.program, "tuning_mean"),
      hold_(lane.loaded.program, "tuning_hold") {}

void Tuning::vote(const Frames& frames, const Buffer<Place>& places, const Buffer<float>& bass) {
  constexpr double kBins = 384;
  lane_.record(
      {"tuning", 50 * kBins / stride_, 4 * kBins / stride_}, frames.count,
      lane_.queue.launch(votes_, frames.count, frames, lane_.facts, stride_, places, bass));
}

void Tuning::estimate(const Frames& frames) {
  const int memory = kTuningMemory * lane_.stride;
  const int look_ahead = lane_.settings.tuning_look_ahead;
  const std::size_t groups = (frames.count + mean_.group_size() - 1) / mean_.group_size();
  lane_.record({"tuning", 4. * (memory + look_ahead) / stride_, sizeof(Facts)}, frames.count,
               lane_.queue.launch(mean_, groups, frames, lane_.facts, stride_, memory, look_ahead));
  const auto fixed_cents = static_cast<float>(lane_.settings.cents.value_or(NAN));
  lane_.record({"tuning", 0, sizeof(Facts)}, frames.count,
               lane_.queue.launch(hold_, groups, frames, lane_.facts, fixed_cents));
}

}  // namespace chordcl::dsp
