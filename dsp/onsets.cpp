#include "dsp/onsets.hpp"

#include "dsp/fft.hpp"

namespace chordcl::dsp {

Onsets::Onsets(Lane& lane)
    : strengths(lane.loaded.context, lane.capacity),
      lane_(lane),
      tables_(lane.loaded.context, fft_tables()),
      kernel_(lane.loaded.program, "onsets") {}

void Onsets::run(int frames, const Buffer<Place>& places, const Buffer<float>& samples) {
  lane_.record({"onsets", 2 * kFftCost.operations, 4 * kHop + sizeof(FrameOnsets)}, frames,
               lane_.queue.launch(kernel_, frames, places, samples, tables_, strengths));
}

}  // namespace chordcl::dsp
