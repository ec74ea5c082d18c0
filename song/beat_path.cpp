#include "song/beat_path.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>

namespace chordcl::music {
namespace {

/// A beat pays if it is at least this likely, relative to the likeliest near it. Being relative
/// keeps a rest from favouring any tempo.
constexpr float kWorthABeat = 0.4F;
/// Costs are in certain beats. This one multiplies the square of the relative change in spacing.
constexpr float kTempoDriftCost = 60.0F;
constexpr float kTempoJumpCost = 6.0F;
/// How many frames the spacing may change by without a jump.
constexpr int kDriftReach = 4;
/// Half of Billboard's songs are between 95 and 130 beats a minute. A beat whose spacing is an
/// octave from this usual one pays so much for each usual spacing that it lasts.
constexpr float kUsualSpacing = 60.0F * kBeatFrameRate / 112;
constexpr float kRareTempoCost = 0.1F;
constexpr std::size_t kNeighbourhood = 32;
/// More than the longest spacing.
constexpr std::size_t kDueFrames = 256;

/// What a beat on each frame gains.
std::vector<float> beat_gains(std::span<const BeatEvidence> evidence) {
  // The likeliest beat of each stretch, between two empty stretches.
  std::vector<float> likeliest(evidence.size() / kNeighbourhood + 3);
  for (std::size_t frame = 0; frame < evidence.size(); ++frame) {
    float& peak = likeliest[frame / kNeighbourhood + 1];
    peak = std::max(peak, evidence[frame].beat);
  }
  std::vector<float> gains(evidence.size());
  for (std::size_t frame = 0; frame < evidence.size(); ++frame) {
    const float near = std::ranges::max(std::span(likeliest).subspan(frame / kNeighbourhood, 3));
    gains[frame] = evidence[frame].beat - kWorthABeat * near;
  }
  return gains;
}

/// The best way into each spacing that may follow a beat. Spacings are counted from the shortest.
struct SpacingChoices {
  explicit SpacingChoices(BeatSpacing spacing)
      : count(spacing.longest - spacing.shortest + 1), scores(count), previous(count) {
    for (int frames = spacing.shortest; frames <= spacing.longest; ++frames) {
      step_costs.push_back(kTempoDriftCost / static_cast<float>(frames * frames));
      const float length = static_cast<float>(frames) / kUsualSpacing;
      rarity_costs.push_back(kRareTempoCost * length * std::log2(length) * std::log2(length));
    }
  }

  /// `arrived` is the score of reaching the beat by each spacing.
  void choose(std::span<const float> arrived) {
    const auto leader = std::ranges::max_element(arrived);
    std::ranges::fill(scores, *leader - kTempoJumpCost);
    std::ranges::fill(previous, static_cast<int>(leader - arrived.begin()));
    for (int change = -kDriftReach; change <= kDriftReach; ++change) {
      const auto squared = static_cast<float>(change * change);
      const int end = std::min(count, count + change);
      // Without branches, so that it is vectorised.
      for (int next = std::max(change, 0); next < end; ++next) {
        const float drifted = arrived[next - change] - step_costs[next] * squared;
        const float best = scores[next];
        previous[next] += (next - change - previous[next]) & -static_cast<int>(drifted > best);
        scores[next] = drifted > best ? drifted : best;
      }
    }
  }

  int count;
  std::vector<float> scores;
  std::vector<int> previous;
  std::vector<float> step_costs;
  std::vector<float> rarity_costs;
};

}  // namespace

// Viterbi over pairs of a beat's frame and a spacing.
std::vector<int> beat_path(std::span<const BeatEvidence> evidence, BeatSpacing spacing) {
  const std::vector<float> gains = beat_gains(evidence);
  const int frames = static_cast<int>(gains.size());
  SpacingChoices choices(spacing);
  // The best scores of the paths whose next beat is due on a frame, in a ring of frames.
  std::vector<float> due(kDueFrames * choices.count);
  const auto due_on = [&](int frame) {
    return std::span(due).subspan(frame % kDueFrames * choices.count, choices.count);
  };
  // For each frame, the spacing before its beat by the spacing after it.
  std::vector<std::uint8_t> spacings_before;
  spacings_before.reserve(gains.size() * choices.count);
  float best_score = std::numeric_limits<float>::lowest();
  int last_frame = -1;
  int last_spacing = 0;
  for (int frame = 0; frame < frames; ++frame) {
    choices.choose(due_on(frame));
    spacings_before.insert(spacings_before.end(), choices.previous.begin(), choices.previous.end());
    for (int next = 0; next < choices.count; ++next) {
      const float score = choices.scores[next] + gains[frame] - choices.rarity_costs[next];
      const int next_frame = frame + spacing.shortest + next;
      due_on(next_frame)[next] = score;
      if (next_frame >= frames && score > best_score) {
        best_score = score;
        last_frame = frame;
        last_spacing = next;
      }
    }
  }

  std::vector<int> path;
  for (int frame = last_frame, gap = last_spacing; frame >= 0; frame -= spacing.shortest + gap) {
    path.push_back(frame);
    gap = spacings_before[static_cast<std::size_t>(frame) * choices.count + gap];
  }
  std::ranges::reverse(path);
  return path;
}

}  // namespace chordcl::music
