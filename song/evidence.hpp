#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <deque>

#include "chordcl/song.hpp"
#include "song/onsets.hpp"

namespace chordcl::song {

/// A probability for each pitch class in every frame of `Frames::kPeriod`, kept as bytes.
class PitchFrames {
 public:
  [[nodiscard]] int frames() const { return static_cast<int>(frames_.size()); }

  void add(const Chroma& frame) {
    std::ranges::transform(frame, frames_.emplace_back().begin(), [](float value) {
      return static_cast<std::uint8_t>(std::min(256 * value, 255.F));
    });
  }

  [[nodiscard]] Chroma at(int index) const {
    Chroma frame{};
    std::ranges::transform(frames_[index], frame.begin(), [](float code) { return code / 255; });
    return frame;
  }

  /// To transpose them.
  auto& rows() { return frames_; }

 private:
  std::deque<std::array<std::uint8_t, music::kPitchClasses>> frames_;
};

/// What keys, beats and sections are found from, beside the chords. Frame 0 is at `Song::start`.
struct Evidence {
  /// That each pitch class is in the chord, and that it is the bass.
  PitchFrames notes;
  PitchFrames bass;
  /// Empty unless `AnalysisOptions::bars` is on.
  music::Onsets onsets;
};

}  // namespace chordcl::song
