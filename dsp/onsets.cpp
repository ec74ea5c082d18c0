#include "dsp/onsets.hpp"

#include "dsp/fft.hpp"

namespace chordcl::dsp {

Onsets::Onsets(Tape& tape)
    : strengths(tape.device, tape.capacity),
      tape_(tape),
      tables_(tape.device, fft_tables()),
      kernel_(tape.device, "onsets") {}

void Onsets::run(int frames, const Buffer<Place>& places, const Buffer<float>& samples) {
  tape_.record({"onsets", 2 * kFftCost.operations, 4 * kHop + sizeof(FrameOnsets)}, frames,
               kernel_.launch(*tape_.queue, frames, places, samples, tables_, strengths));
}

}  // namespace chordcl::dsp
