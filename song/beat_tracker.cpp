#include "song/beat_tracker.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <deque>
#include <functional>
#include <future>
#include <stdexcept>

#include "song/beat_bars.hpp"
#include "song/beat_network.hpp"
#include "song/beat_path.hpp"

namespace chordcl::music {
namespace {

/// Beats a minute that are found unaided.
constexpr double kSlowestFound = 44;
constexpr double kFastestFound = 210;
/// How far the music may drift from a tempo that the user gave, as a ratio.
constexpr double kHintedDrift = 1.12;
/// Every tempo has a half or a double within this ratio of another.
constexpr double kOneLevel = 1.42;
/// Music has a pulse if its beats are on average this likely.
constexpr float kSteadyPulse = 0.28F;
constexpr std::size_t kFewestBeats = 6;
/// A beat with neither this likelihood nor a chord is outside the music.
constexpr float kAudibleBeat = 0.25F;
/// Frames that are tracked at once, and how many more are heard on either side so that passes agree
/// where they meet.
constexpr int kPassFrames = 32768;
constexpr int kPassMargin = 1024;
constexpr std::size_t kPassesAtOnce = 3;

struct HeardBeat {
  int frame = 0;
  double time = 0;
  BeatEvidence evidence;
};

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
void trim_beats(std::vector<HeardBeat>& beats, std::span<const TimedChord> chords) {
  const auto in_music = [&](const HeardBeat& beat) {
    const auto chord = std::ranges::upper_bound(chords, beat.time, {}, &TimedChord::end);
    return beat.evidence.beat >= kAudibleBeat || (chord != chords.end() && !chord->chord.is_none());
  };
  beats.erase(std::find_if(beats.rbegin(), beats.rend(), in_music).base(), beats.end());
  beats.erase(beats.begin(), std::ranges::find_if(beats, in_music));
}

/// The centre of the evidence around a frame, which is finer than the frames.
double beat_centre(std::span<const BeatEvidence> evidence, int frame) {
  if (frame == 0 || frame + 1 == std::ssize(evidence)) return frame;
  const float before = evidence[frame - 1].beat;
  const float after = evidence[frame + 1].beat;
  return frame + double{after - before} / (before + evidence[frame].beat + after + 0.1);
}

/// A quiet verse may suggest half the chorus's tempo, but a chart must count both alike. So the
/// beats keep near the spacing that fills the most time.
std::vector<int> path_on_one_level(std::span<const BeatEvidence> evidence, BeatSpacing spacing) {
  std::vector<int> path = beat_path(evidence, spacing);
  if (path.size() < 2) return path;
  std::vector<int> gaps(path.size() - 1);
  std::transform(path.begin() + 1, path.end(), path.begin(), gaps.begin(), std::minus());
  std::ranges::sort(gaps);
  auto usual = gaps.begin();
  for (int filled = *usual; 2 * filled < path.back() - path.front();) filled += *++usual;
  const BeatSpacing near{
      std::max(static_cast<int>(std::ceil(*usual / kOneLevel)), spacing.shortest),
      std::min(static_cast<int>(*usual * kOneLevel), spacing.longest)};
  if (gaps.front() >= near.shortest && gaps.back() <= near.longest) return path;
  return beat_path(evidence, near);
}

/// The beats up to the end of the pass that starts at frame `begin`, with those of its first
/// margin.
std::vector<HeardBeat> hear_pass(const Onsets& onsets, std::span<const TimedChord> chords,
                                 BeatSpacing spacing, int begin) {
  const int first = std::max(begin - kPassMargin, 0);
  const int end = begin + kPassFrames;
  const std::vector<BeatEvidence> evidence =
      beat_evidence(onsets, chords, first, std::min(end + kPassMargin, onsets.frames()));
  std::vector<HeardBeat> beats;
  for (const int frame : path_on_one_level(evidence, spacing)) {
    if (first + frame >= end) break;
    const double centre = first + beat_centre(evidence, frame);
    beats.push_back({first + frame, onsets.start + centre * onsets.period, evidence[frame]});
  }
  return beats;
}

/// In overlapping passes, a few at once, so that the memory needed does not grow with the
/// recording.
std::vector<HeardBeat> hear_beats(const Onsets& onsets, std::span<const TimedChord> chords,
                                  BeatSpacing spacing) {
  const auto policy = onsets.frames() > kPassFrames ? std::launch::async : std::launch::deferred;
  std::deque<std::future<std::vector<HeardBeat>>> passes;
  std::vector<HeardBeat> beats;
  for (int begin = 0; begin < onsets.frames() || !passes.empty(); passes.pop_front()) {
    for (; begin < onsets.frames() && passes.size() < kPassesAtOnce; begin += kPassFrames) {
      passes.push_back(std::async(policy, hear_pass, std::cref(onsets), chords, spacing, begin));
    }
    for (const HeardBeat& beat : passes.front().get()) {
      if (beats.empty() || beat.frame >= beats.back().frame + spacing.shortest) {
        beats.push_back(beat);
      }
    }
  }
  return beats;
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
  std::vector<HeardBeat> heard =
      hear_beats(onsets, chords, spacing_for(hints.tempo, onsets.period));
  trim_beats(heard, chords);
  if (heard.size() < (hints.tempo ? 2 : kFewestBeats)) return {};

  std::vector<BeatEvidence> at_beats;
  float pulse = 0;
  for (const HeardBeat& beat : heard) {
    at_beats.push_back(beat.evidence);
    pulse += beat.evidence.beat / static_cast<float>(heard.size());
  }
  if (!hints.tempo && pulse < kSteadyPulse) return {};

  const Barring barring = group_into_bars(at_beats, hints.metre);
  std::vector<Beat> beats;
  for (std::size_t beat = 0; beat < heard.size(); ++beat) {
    beats.push_back({heard[beat].time, barring.positions[beat]});
  }
  return Rhythm{typical_tempo(beats), barring.metre, std::move(beats)};
}

}  // namespace chordcl::music
