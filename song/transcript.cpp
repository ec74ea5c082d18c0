#include "song/transcript.hpp"

#include <algorithm>
#include <cmath>

#include "music/triad_share.hpp"

namespace chordcl::live {

void Transcript::add(const Frame& frame, const Reading& reading) {
  const double start = std::max(frame.time - kUsualDelay, 0.0);
  if (corrects(chords_.back(), reading.chord, start)) {
    chords_.back().chord = reading.chord;
  } else if (reading.chord != chords_.back().chord) {
    chords_.back().end = start;
    if (chords_.back().start == start) chords_.pop_back();
    chords_.push_back({start, start, reading.chord});
    frames_of_last_ = 0;
  }
  double& mean = chords_.back().confidence;
  mean += (reading.confidence - mean) / ++frames_of_last_;
  double& triad = chords_.back().triad_confidence;
  triad += (music::triad_share(frame.chords, reading.chord) - triad) / frames_of_last_;
  triad = std::clamp(triad, std::min(mean, 1.0), 1.0);
  if (!reading.chord.is_none()) ++tunings_[std::lround(frame.tuning_cents)];
}

Song Transcript::song(double duration) const {
  Song result;
  result.end = duration;
  result.chords = chords_;
  result.chords.back().end = duration;
  const auto usual =
      std::ranges::max_element(tunings_, {}, [](auto entry) { return entry.second; });
  if (usual != tunings_.end())
    result.tuning_hz *= std::exp2(static_cast<double>(usual->first) / 1200);
  return result;
}

}  // namespace chordcl::live
