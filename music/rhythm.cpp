#include "music/rhythm.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <stdexcept>

#include "music/beat_bars.hpp"
#include "music/beat_network.hpp"
#include "music/beat_path.hpp"

namespace chordcl::music {
namespace {

/// Beats a minute that are found unaided.
constexpr double kSlowestFound = 44;
constexpr double kFastestFound = 210;
/// How far the music may drift from a tempo that the user gave, as a ratio.
constexpr double kHintedDrift = 1.12;
/// Music has a pulse if its beats are on average this likely.
constexpr float kSteadyPulse = 0.33F;
constexpr std::size_t kFewestBeats = 6;
/// A beat with neither this likelihood nor a chord is outside the music.
constexpr float kAudibleBeat = 0.25F;

BeatSpacing spacing_for(std::optional<double> tempo, double period) {
  if (tempo && !(*tempo >= kSlowestTempo && *tempo <= kFastestTempo)) {
    throw std::invalid_argument(fmt::format("the tempo must be from {} to {} beats a minute",
                                            kSlowestTempo, kFastestTempo));
  }
  const double fastest = tempo ? *tempo * kHintedDrift : kFastestFound;
  const double slowest = tempo ? *tempo / kHintedDrift : kSlowestFound;
  return {static_cast<int>(std::floor(60 / fastest / period)),
          static_cast<int>(std::ceil(60 / slowest / period))};
}

/// Drops the beats in the silence before and after the music.
void trim_beats(std::vector<int>& path, std::span<const BeatEvidence> evidence,
                const Onsets& onsets, std::span<const TimedChord> chords) {
  const auto in_music = [&](int frame) {
    const double time = onsets.start + frame * onsets.period;
    const auto chord = std::ranges::upper_bound(chords, time, {}, &TimedChord::end);
    return evidence[frame].beat >= kAudibleBeat ||
           (chord != chords.end() && !chord->chord.is_none());
  };
  path.erase(std::find_if(path.rbegin(), path.rend(), in_music).base(), path.end());
  path.erase(path.begin(), std::ranges::find_if(path, in_music));
}

/// The centre of the evidence around a frame, which is finer than the frames.
double beat_centre(std::span<const BeatEvidence> evidence, int frame) {
  if (frame == 0 || frame + 1 == std::ssize(evidence)) return frame;
  const float before = evidence[frame - 1].beat;
  const float after = evidence[frame + 1].beat;
  return frame + double{after - before} / (before + evidence[frame].beat + after + 0.1);
}

/// The median over runs of several beats, which neither jitter nor a pause disturbs.
double typical_tempo(std::span<const Beat> beats) {
  const std::size_t run = std::min<std::size_t>(16, beats.size() - 1);
  std::vector<double> lengths(beats.size() - run);
  for (std::size_t first = 0; first < lengths.size(); ++first) {
    lengths[first] = beats[first + run].time - beats[first].time;
  }
  const auto median = lengths.begin() + std::ssize(lengths) / 2;
  std::ranges::nth_element(lengths, median);
  return 60 * static_cast<double>(run) / *median;
}

}  // namespace

std::optional<Rhythm> track_rhythm(const Onsets& onsets, std::span<const TimedChord> chords,
                                   const RhythmHints& hints) {
  if (onsets.frames() == 0) return {};
  const std::vector<BeatEvidence> evidence = beat_evidence(onsets, chords);
  std::vector<int> path = beat_path(evidence, spacing_for(hints.tempo, onsets.period));
  trim_beats(path, evidence, onsets, chords);
  if (path.size() < (hints.tempo ? 2 : kFewestBeats)) return {};

  std::vector<BeatEvidence> at_beats;
  float pulse = 0;
  for (const int frame : path) {
    at_beats.push_back(evidence[frame]);
    pulse += evidence[frame].beat / static_cast<float>(path.size());
  }
  if (!hints.tempo && pulse < kSteadyPulse) return {};

  const Barring barring = group_into_bars(at_beats, hints.metre);
  std::vector<Beat> beats;
  for (std::size_t beat = 0; beat < path.size(); ++beat) {
    beats.push_back({onsets.start + beat_centre(evidence, path[beat]) * onsets.period,
                     barring.positions[beat]});
  }
  return Rhythm{typical_tempo(beats), barring.metre, std::move(beats)};
}

}  // namespace chordcl::music
