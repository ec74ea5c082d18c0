#include "song/habits.hpp"

#include <algorithm>
#include <cmath>

namespace chordcl::live {
namespace {

/// The share of the notes' counts that outlasts a frame: they fade in about 20 s.
constexpr float kNoteMemory = 0.998F;
/// Until notes have sounded for about so many frames, they say little.
constexpr float kLeastNoteFrames = 20;
constexpr float kUnheardNoteShare = 0.1F;
constexpr float kNoteHabitPower = 0.45F;
/// A chord that is left sooner was probably a mistake.
constexpr int kFramesOfARealChord = 10;

}  // namespace

void Habits::hear(const Chroma& notes) {
  ++frames_since_move_;
  for (int pitch = 0; pitch < music::kPitchClasses; ++pitch) {
    sounded_[pitch] = kNoteMemory * sounded_[pitch] + notes[pitch];
  }
  const float most = std::ranges::max(sounded_) + kLeastNoteFrames;
  std::ranges::transform(sounded_, odds_.begin(), [&](float frames) {
    return std::pow(kUnheardNoteShare + frames / most, kNoteHabitPower);
  });
}

void Habits::move(std::size_t from, std::size_t to) {
  if (frames_since_move_ > kFramesOfARealChord) ++moves_[last_move_];
  last_move_ = {from, to};
  frames_since_move_ = 0;
}

float Habits::odds(int root, music::Quality triad) const {
  return odds_[music::pitch_class(root + music::intervals(triad)[1])];
}

float Habits::novelty(std::size_t from, std::size_t to) const {
  const auto found = moves_.find({from, to});
  return found == moves_.end() ? 1 : 1 / static_cast<float>(1 + 2 * found->second);
}

}  // namespace chordcl::live
