#include "song/beat_tracker.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <stdexcept>
#include <utility>

#include "song/beat_bars.hpp"
#include "song/beat_level.hpp"
#include "song/beat_network.hpp"
#include "song/beat_path.hpp"
#include "song/beat_stretches.hpp"

namespace chordcl::music {
namespace {

/// Beats a minute that are found unaided.
constexpr double kSlowestFound = 44;
constexpr double kFastestFound = 210;
/// How far the music may drift from a tempo that the user gave, as a ratio.
constexpr double kHintedDrift = 1.12;
/// Music has a pulse if its beats are on average this likely.
constexpr float kSteadyPulse = 0.28F;
constexpr std::size_t kFewestBeats = 6;
/// A beat with neither this likelihood nor a chord is outside the music.
constexpr float kAudibleBeat = 0.25F;
/// A silence ends a song if it is this much longer than the slowest beat.
constexpr double kSilenceInBeats = 1.3;
/// A beat's onsets are within so many frames of it. After a click comes at most this share of them.
constexpr int kStrokeReach = 2;
constexpr float kAfterClick = 0.25F;
/// Frames that are tracked at once, so that the memory needed does not grow with the recording,
/// and how many more are heard on either side.
constexpr int kPassFrames = 32768;
constexpr int kPassMargin = 1024;

/// The beats of one song.
using BeatRun = std::vector<HeardBeat>;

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

/// The chords that sound between two times.
std::span<const TimedChord> chords_between(std::span<const TimedChord> chords, double start,
                                           double end) {
  const auto first = std::ranges::upper_bound(chords, start, {}, &TimedChord::end);
  return {first, std::ranges::lower_bound(first, chords.end(), end, {}, &TimedChord::start)};
}

/// For `HeardBeat::click`. The frames begin just before the beat, and end just before the next.
float click_in(std::span<const BeatEvidence> frames) {
  float stroke = 0;
  float rest = 0;
  for (std::size_t frame = 0; frame < frames.size(); ++frame) {
    (frame <= 2 * kStrokeReach ? stroke : rest) += frames[frame].onset;
  }
  return rest < kAfterClick * stroke ? stroke : 0;
}

/// Collects the runs of beats, pass by pass.
struct BeatListener {
  const Onsets& onsets;
  std::span<const TimedChord> chords;
  BeatSpacing spacing;
  /// The user's tempo holds throughout, heard or not.
  bool hinted = false;
  std::vector<BeatRun> runs = {};
  /// Whether the last pass ended inside its last run.
  bool open = false;

  /// Returns the frame where the next pass begins: the start of the last song if that is late in
  /// this pass, so that a song's level is chosen once.
  int hear_pass(FrameRange sounding, int begin) {
    const int first = std::max(begin - kPassMargin, sounding.first);
    const int last = std::min(begin + kPassFrames + kPassMargin, sounding.last);
    const std::vector<BeatEvidence> all = beat_evidence(onsets, chords, first, last);
    const auto evidence = std::span(all).subspan(begin - first);
    const auto time_of = [&](double frame) {
      return onsets.start + (begin + frame) * onsets.period;
    };
    const std::vector<int> path = beat_path(evidence, spacing);
    const bool final = last == sounding.last;
    bool joins = std::exchange(open, false);
    for (const std::span<const int> song :
         hinted ? std::vector{std::span(path)} : steady_stretches(path, evidence)) {
      if (song.empty()) continue;
      const bool unfinished = !final && song.back() >= kPassFrames;
      if (unfinished && song.front() > kPassFrames / 2) {
        return begin + song.front() - spacing.shortest / 2;
      }
      if (!std::exchange(joins, false) || song.front() > spacing.longest) runs.emplace_back();
      const double expected =
          expected_tempo(chords_between(chords, time_of(song.front()), time_of(song.back())));
      const std::vector<int> level = on_one_level(song, evidence, spacing, expected);
      for (std::size_t beat = 0; beat < level.size(); ++beat) {
        const int frame = level[beat];
        open = unfinished && frame >= kPassFrames;
        if (open) return begin + frame - spacing.shortest / 2;
        runs.back().push_back({time_of(beat_centre(evidence, frame)), evidence[frame]});
        if (frame >= kStrokeReach && beat + 1 < level.size()) {
          runs.back().back().click =
              click_in(evidence.subspan(frame - kStrokeReach, level[beat + 1] - frame));
        }
      }
      if (unfinished) return begin + song.back() + spacing.shortest / 2;
    }
    return final ? last : begin + kPassFrames;
  }
};

/// Drops the beats in the noise before and after the music.
void trim_beats(BeatRun& beats, std::span<const TimedChord> chords) {
  const auto in_music = [&](const HeardBeat& beat) {
    const auto chord = std::ranges::upper_bound(chords, beat.time, {}, &TimedChord::end);
    return beat.evidence.beat >= kAudibleBeat || (chord != chords.end() && !chord->chord.is_none());
  };
  beats.erase(std::find_if(beats.rbegin(), beats.rend(), in_music).base(), beats.end());
  beats.erase(beats.begin(), std::ranges::find_if(beats, in_music));
}

bool has_pulse(const BeatRun& run) {
  double sum = 0;
  for (const HeardBeat& beat : run) sum += beat.evidence.beat;
  return run.size() >= kFewestBeats && sum >= kSteadyPulse * static_cast<double>(run.size());
}

/// The median over runs of several beats, which neither jitter nor a pause disturbs.
double typical_tempo(std::span<const HeardBeat> beats) {
  const std::size_t run = std::min<std::size_t>(16, beats.size() - 1);
  std::vector<double> lengths(beats.size() - run);
  for (std::size_t first = 0; first < lengths.size(); ++first) {
    lengths[first] = beats[first + run].time - beats[first].time;
  }
  const auto median = lengths.begin() + std::ssize(lengths) / 2;
  std::ranges::nth_element(lengths, median);
  return 60 * static_cast<double>(run) / *median;
}

/// As one pulse for each metre that the run goes through.
void add_run(Rhythm& rhythm, std::span<const HeardBeat> run, std::span<const TimedChord> chords,
             std::optional<Metre> metre) {
  const std::vector<BarPlace> places = group_into_bars(run, chords, metre);
  for (std::size_t beat = 0, first = 0; beat < run.size(); ++beat) {
    rhythm.beats.push_back({run[beat].time, places[beat].position});
    if (beat + 1 < run.size() && places[beat + 1].metre == places[beat].metre) continue;
    const double tempo = typical_tempo(beat > first ? run.subspan(first, beat + 1 - first) : run);
    rhythm.pulses.push_back({run[first].time, run[beat].time, tempo, places[beat].metre});
    first = beat + 1;
  }
}

}  // namespace

std::optional<Rhythm> track_rhythm(const Onsets& onsets, std::span<const TimedChord> chords,
                                   const RhythmHints& hints) {
  if (onsets.frames() == 0) return {};
  const BeatSpacing spacing = spacing_for(hints.tempo, onsets.period);
  const int slowest = std::max(spacing.longest, spacing_for({}, onsets.period).longest);
  BeatListener listener{onsets, chords, spacing, hints.tempo.has_value()};
  for (const FrameRange sounding :
       sounding_stretches(onsets, static_cast<int>(kSilenceInBeats * slowest))) {
    for (int begin = sounding.first; begin < sounding.last;) {
      begin = listener.hear_pass(sounding, begin);
    }
  }

  Rhythm rhythm;
  for (BeatRun& run : listener.runs) {
    trim_beats(run, chords);
    if (hints.tempo ? run.size() >= 2 : has_pulse(run)) add_run(rhythm, run, chords, hints.metre);
  }
  if (rhythm.pulses.empty()) return {};
  const Pulse longest = std::ranges::max(
      rhythm.pulses, {}, [](const Pulse& pulse) { return pulse.end - pulse.start; });
  rhythm.tempo = longest.tempo;
  rhythm.metre = longest.metre;
  if (rhythm.pulses.size() == 1) rhythm.pulses.clear();
  return rhythm;
}

}  // namespace chordcl::music
