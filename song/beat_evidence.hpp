#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <span>
#include <vector>

namespace chordcl::music {

/// Frames of onsets a second, to the nearest whole one.
inline constexpr int kBeatFrameRate = 43;
/// All of `Metre`.
inline constexpr int kMetres = 5;

/// From `first` to before `last`.
struct FrameRange {
  int first = 0;
  int last = 0;
};

/// What the beat network makes of one frame of onsets, having heard 12 s either way.
struct BeatEvidence {
  /// Probabilities.
  float beat = 0;
  float downbeat = 0;
  /// Logits in the order of `Metre`, of which the largest is 0.
  std::array<float, kMetres> metre{};
  /// The sum of the onsets there, which the tracker adds.
  float onset = 0;
};

/// The evidence of a whole recording, with each logit kept as one byte.
class BeatFrames {
 public:
  /// Of a beat, of a downbeat, and of each metre.
  static constexpr int kLogits = 2 + kMetres;

  [[nodiscard]] int frames() const { return static_cast<int>(frames_.size()); }
  void add(std::span<const float, kLogits> logits);
  /// Adds frames without beats, until there are so many.
  void fill_to(int frames);
  [[nodiscard]] std::vector<BeatEvidence> evidence(FrameRange range) const;

 private:
  std::deque<std::array<std::int8_t, kLogits>> frames_;
};

/// The centre of the evidence around a frame, which is finer than the frames.
double beat_centre(std::span<const BeatEvidence> evidence, int frame);

}  // namespace chordcl::music
