#include "song/beat_level.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <functional>

#include "chordcl/music/rhythm.hpp"

namespace chordcl::music {
namespace {

// Fitted to Billboard and Harmonix by training/beats/tempo_prior.py. The spread is in octaves.
constexpr double kUsualTempo = 111;
constexpr double kUsualChordSeconds = 1.9;
constexpr double kTempoByChordLength = -0.11;
constexpr double kTempoSpread = 0.37;

/// The network's opinion rests on the whole song, and has some of that prior in it already.
constexpr double kHeardLevelWeight = 3;
/// It hears weak beats between those of a slow song, so the faster level must win by this much.
constexpr double kFasterLevelCost = 2;
/// Onsets that are this much weaker than the others are none, and nobody counts them.
constexpr double kNoOnset = 0.15;
/// Every tempo has a half or a double within this ratio of another.
constexpr double kOneLevel = 1.42;
/// A level that the first path passed over, or left for a cross-rhythm, needs a closer rein.
constexpr double kOtherLevel = 1.2;
/// A path that spends so many frames near 3/2 or 3/4 of its usual tempo follows a cross-rhythm.
constexpr int kCrossRhythmFrames = 8 * kBeatFrameRate;
/// Those tempos are 0.415 octaves from the nearest level, and a gap is a whole number of frames.
constexpr double kCrossRhythmOctaves = 0.36;
/// Strong and weak beats may swap after a short bar, so they are compared this many at a time.
constexpr std::size_t kComparedBeats = 16;

/// In frames: the spacing that fills the most time.
int usual_spacing(std::span<const int> path) {
  std::vector<int> gaps(path.size() - 1);
  std::transform(path.begin() + 1, path.end(), path.begin(), gaps.begin(), std::minus());
  std::ranges::sort(gaps);
  auto usual = gaps.begin();
  for (int filled = *usual; 2 * filled < path.back() - path.front();) filled += *++usual;
  return *usual;
}

bool has_cross_rhythm(std::span<const int> path, double usual) {
  int frames = 0;
  for (std::size_t beat = 1; beat < path.size(); ++beat) {
    const int gap = path[beat] - path[beat - 1];
    const double octaves = std::log2(gap / usual);
    if (std::abs(octaves - std::round(octaves)) > kCrossRhythmOctaves) frames += gap;
  }
  return frames >= kCrossRhythmFrames;
}

/// The beats over the same stretch, with a spacing within `ratio` of `usual`.
std::vector<int> kept_near(std::span<const int> path, std::span<const BeatEvidence> evidence,
                           BeatSpacing spacing, double usual, double ratio) {
  const BeatSpacing near{std::max(static_cast<int>(std::ceil(usual / ratio)), spacing.shortest),
                         std::min(static_cast<int>(usual * ratio), spacing.longest)};
  const auto strays = [&](int from, int to) {
    return to - from < near.shortest || to - from > near.longest;
  };
  if (std::ranges::adjacent_find(path, strays) == path.end()) return {path.begin(), path.end()};
  const int first = std::max(path.front() - spacing.shortest / 2, 0);
  const int last = std::min(path.back() + spacing.shortest / 2, static_cast<int>(evidence.size()));
  std::vector<int> level = beat_path(evidence.subspan(first, last - first), near);
  for (int& frame : level) frame += first;
  return level;
}

using Cue = float BeatEvidence::*;

float most_around(std::span<const BeatEvidence> evidence, int frame, Cue cue) {
  const int last = static_cast<int>(evidence.size()) - 1;
  return std::max({evidence[std::max(frame - 1, 0)].*cue, evidence[frame].*cue,
                   evidence[std::min(frame + 1, last)].*cue});
}

/// How much of a cue every second one of `frames` has, against the others.
double weak_share(std::span<const int> frames, std::span<const BeatEvidence> evidence, Cue cue) {
  double weak = 0;
  double strong = 1e-6;
  for (; frames.size() >= 2; frames = frames.subspan(std::min(kComparedBeats, frames.size()))) {
    std::array<double, 2> sums{};
    for (std::size_t beat = 0; beat < std::min(kComparedBeats, frames.size() / 2 * 2); ++beat) {
      sums[beat % 2] += most_around(evidence, frames[beat], cue);
    }
    weak += std::ranges::min(sums);
    strong += std::ranges::max(sums);
  }
  return weak / strong;
}

/// Every second beat of a bar of three is no level at all.
bool is_waltz(std::span<const int> frames, std::span<const BeatEvidence> evidence) {
  const auto in_three = [&](int frame) {
    const std::array logits = evidence[frame].metre;
    return logits[static_cast<std::size_t>(Metre::ThreeFour)] >= std::ranges::max(logits);
  };
  return 2 * std::ranges::count_if(frames, in_three) > std::ssize(frames);
}

std::vector<int> with_halves(std::span<const int> path) {
  std::vector<int> frames{path.front()};
  for (const int frame : path.subspan(1))
    frames.insert(frames.end(), {(frames.back() + frame) / 2, frame});
  return frames;
}

/// Whether all of `frames`, which are `spacing` apart, are beats, or only every second one.
bool counts_all(std::span<const int> frames, std::span<const BeatEvidence> evidence, double spacing,
                double expected) {
  if (weak_share(frames, evidence, &BeatEvidence::onset) < kNoOnset) return false;
  const double share =
      std::clamp(weak_share(frames, evidence, &BeatEvidence::beat), 1e-3, 1 - 1e-3);
  const auto rarity = [&](double gap) {
    const double spreads = std::log2(60 * kBeatFrameRate / gap / expected) / kTempoSpread;
    return spreads * spreads / 2;
  };
  return kHeardLevelWeight * std::log(share / (1 - share)) - kFasterLevelCost >
         rarity(spacing) - rarity(2 * spacing);
}

}  // namespace

double expected_tempo(std::span<const TimedChord> chords) {
  std::vector<double> lengths;
  int root = -1;
  for (const TimedChord& timed : chords) {
    const int next = timed.chord.is_none() ? -1 : timed.chord.root;
    if (next >= 0 && next != root) lengths.push_back(0);
    if (next >= 0) lengths.back() += timed.end - timed.start;
    root = next;
  }
  if (lengths.size() < 4) return kUsualTempo;
  const auto median = lengths.begin() + std::ssize(lengths) / 2;
  std::ranges::nth_element(lengths, median);
  const double length = std::clamp(*median / kUsualChordSeconds, 0.25, 4.);
  return kUsualTempo * std::pow(length, kTempoByChordLength);
}

std::vector<int> on_one_level(std::span<const int> path, std::span<const BeatEvidence> evidence,
                              BeatSpacing spacing, double expected) {
  if (path.size() < 2) return {path.begin(), path.end()};
  const double usual = usual_spacing(path);
  const double rein = has_cross_rhythm(path, usual) ? kOtherLevel : kOneLevel;
  std::vector<int> level = kept_near(path, evidence, spacing, usual, rein);
  if (level.size() < 4) return level;
  if (2 * usual <= spacing.longest && !is_waltz(level, evidence) &&
      !counts_all(level, evidence, usual, expected)) {
    return kept_near(path, evidence, spacing, 2 * usual, kOtherLevel);
  }
  if (usual / 2 >= spacing.shortest &&
      counts_all(with_halves(level), evidence, usual / 2, expected)) {
    return kept_near(path, evidence, spacing, usual / 2, kOtherLevel);
  }
  return level;
}

}  // namespace chordcl::music
