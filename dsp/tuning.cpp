#include "dsp/tuning.hpp"

#include <cmath>

namespace chordcl::dsp {

Tuning::Tuning(Tape& tape)
    : tape_(tape),
      stride_(2 * tape.stride),
      votes_(tape.device, "tuning_votes"),
      mean_(tape.device, "tuning_mean"),
      hold_(tape.device, "tuning_hold") {}

void Tuning::vote(const Frames& frames, const Buffer<Place>& places, const Buffer<float>& bass) {
  constexpr double kBins = 384;
  tape_.record(
      {"tuning", 50 * kBins / stride_, 4 * kBins / stride_}, frames.count,
      votes_.launch(*tape_.queue, frames.count, frames, tape_.infos, stride_, places, bass));
}

void Tuning::estimate(const Frames& frames) {
  const int memory = kTuningMemory * tape_.stride;
  const int look_ahead = tape_.settings.tuning_look_ahead;
  const std::size_t groups = (frames.count + mean_.group_size() - 1) / mean_.group_size();
  tape_.record(
      {"tuning", 4. * (memory + look_ahead) / stride_, sizeof(FrameInfo)}, frames.count,
      mean_.launch(*tape_.queue, groups, frames, tape_.infos, stride_, memory, look_ahead));
  const auto fixed_cents = static_cast<float>(tape_.settings.cents.value_or(NAN));
  tape_.record({"tuning", 0, sizeof(FrameInfo)}, frames.count,
               hold_.launch(*tape_.queue, groups, frames, tape_.infos, fixed_cents));
}

}  // namespace chordcl::dsp
