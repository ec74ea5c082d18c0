#include "song/beat_evidence.hpp"

#include <algorithm>
#include <cmath>

namespace chordcl::music {
namespace {

constexpr float kLogitSteps = 12;
constexpr std::int8_t kLowestLogit = -128;

std::int8_t coded_logit(float logit) {
  const float steps = logit * kLogitSteps - kLowestLogit + 0.5F;
  return static_cast<std::int8_t>(static_cast<int>(steps > 0 ? std::min(steps, 255.F) : 0) +
                                  kLowestLogit);
}

std::array<float, 256> coded_probabilities() {
  std::array<float, 256> table{};
  for (int index = 1; index < std::ssize(table); ++index) {
    table[index] = 1 / (1 + std::exp(-static_cast<float>(index + kLowestLogit) / kLogitSteps));
  }
  return table;
}

}  // namespace

void BeatFrames::add(std::span<const float, kLogits> logits) {
  const float likeliest_metre = std::ranges::max(logits.subspan<2>());
  auto& frame = frames_.emplace_back();
  for (int i = 0; i < kLogits; ++i)
    frame[i] = coded_logit(logits[i] - (i < 2 ? 0 : likeliest_metre));
}

void BeatFrames::fill_to(int frames) { frames_.resize(frames, {kLowestLogit, kLowestLogit}); }

std::vector<BeatEvidence> BeatFrames::evidence(FrameRange range) const {
  static const std::array probabilities = coded_probabilities();
  std::vector<BeatEvidence> result(range.last - range.first);
  auto codes = frames_.begin() + range.first;
  for (BeatEvidence& frame : result) {
    frame.beat = probabilities[(*codes)[0] - kLowestLogit];
    frame.downbeat = probabilities[(*codes)[1] - kLowestLogit];
    for (int metre = 0; metre < kMetres; ++metre) {
      frame.metre[metre] = static_cast<float>((*codes)[2 + metre]) * (1 / kLogitSteps);
    }
    ++codes;
  }
  return result;
}

double beat_centre(std::span<const BeatEvidence> evidence, int frame) {
  if (frame == 0 || frame + 1 == std::ssize(evidence)) return frame;
  const float before = evidence[frame - 1].beat;
  const float after = evidence[frame + 1].beat;
  return frame + double{after - before} / (before + evidence[frame].beat + after + 0.1);
}

}  // namespace chordcl::music
