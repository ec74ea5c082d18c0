#include "song/beat_stretches.hpp"

#include <algorithm>
#include <cmath>
#include <complex>
#include <cstddef>
#include <numbers>
#include <numeric>

namespace chordcl::music {
namespace {

/// Of the loudest frame. The values are roots of magnitudes, so this is 66 dB down.
constexpr float kSilentShare = 0.022F;
/// Frames of silence that stay on each side of the sound, so that its first beat is heard whole.
constexpr int kSilenceKept = 3;

/// A pulse is lost where beats are less likely than this, for longer than a break in a song:
/// 12 s without any.
constexpr float kFaintBeat = 0.2F;
constexpr float kLostPulse = 12 * kBeatFrameRate * kFaintBeat;

/// The tempo is compared over so many frames before and after a beat, or at least half as many.
constexpr int kTempoWindow = 16 * kBeatFrameRate;
/// As a distance between points of the circle of tempos: 7%.
constexpr double kOtherTempo = 0.6;
/// Both sides must keep their own tempo this well, with beats this likely.
constexpr double kSteadyTempo = 0.9;
constexpr double kClearBeats = 0.55;
/// Triplets or dotted notes can take over for up to so many frames, at 3/2 or 3/4 of the tempo or
/// their inverses, to within this share of an octave. That is no other song.
constexpr int kLongestCrossRhythm = 60 * kBeatFrameRate;
constexpr double kExactRatio = 0.03;

std::vector<std::span<const int>> with_a_pulse(std::span<const int> path,
                                               std::span<const BeatEvidence> evidence) {
  std::vector<std::span<const int>> parts;
  // The part so far runs from `first` to before `end`; `lead` is how the beats since have done.
  std::size_t first = 0;
  std::size_t end = 0;
  float lead = 0;
  for (std::size_t beat = 0; beat < path.size(); ++beat) {
    const int gap = beat > 0 ? path[beat] - path[beat - 1] : 0;
    lead += (evidence[path[beat]].beat - kFaintBeat) * static_cast<float>(gap);
    if (lead >= 0) {
      if (end <= first && first > 0) first = beat;
      end = beat + 1;
      lead = 0;
    } else if (lead < -kLostPulse || end <= first) {
      if (end > first) parts.push_back(path.subspan(first, end - first));
      first = beat + 1;
      lead = 0;
    }
  }
  if (end > first) parts.push_back(path.subspan(first));
  return parts;
}

/// The tempo that leads to a beat, times its frames. An octave of tempo is one turn of a circle.
std::complex<double> tempo_before(std::span<const int> path, std::size_t beat,
                                  std::span<const BeatEvidence> evidence) {
  const double gap = beat_centre(evidence, path[beat]) - beat_centre(evidence, path[beat - 1]);
  const double frames = path[beat] - path[beat - 1];
  return std::polar(frames, 2 * std::numbers::pi * std::log2(gap));
}

/// Sums over time up to a beat.
struct TempoSums {
  std::complex<double> tempo;
  double likelihood = 0;
};

/// For each beat, how far the tempo after it is from that before it, or 0 unless both are steady.
std::vector<double> tempo_changes(std::span<const int> path,
                                  std::span<const BeatEvidence> evidence) {
  std::vector<TempoSums> sums(1);
  for (std::size_t beat = 1; beat < path.size(); ++beat) {
    const double frames = path[beat] - path[beat - 1];
    sums.push_back({sums.back().tempo + tempo_before(path, beat, evidence),
                    sums.back().likelihood + frames * evidence[path[beat]].beat});
  }
  const auto steady_tempo = [&](std::size_t from, std::size_t to) {
    const double frames = path[to] - path[from];
    const std::complex<double> sum = sums[to].tempo - sums[from].tempo;
    const bool steady = 2 * frames >= kTempoWindow && std::abs(sum) > kSteadyTempo * frames &&
                        sums[to].likelihood - sums[from].likelihood > kClearBeats * frames;
    return steady ? sum / frames : 0;
  };
  std::vector<double> changes(path.size());
  for (std::size_t beat = 0, from = 0, to = 0; beat < path.size(); ++beat) {
    while (path[from] < path[beat] - kTempoWindow) ++from;
    while (to + 1 < path.size() && path[to + 1] <= path[beat] + kTempoWindow) ++to;
    const std::complex<double> before = steady_tempo(from, beat);
    const std::complex<double> after = steady_tempo(beat, to);
    if (before != 0.0 && after != 0.0) changes[beat] = std::abs(after - before);
  }
  return changes;
}

/// Adds the stretches of `path` between `cuts`, but keeps a cross-rhythm with the song around it.
void add_songs(std::vector<std::span<const int>>& songs, std::span<const int> path,
               std::span<const std::size_t> cuts, std::span<const BeatEvidence> evidence) {
  // The song so far, and the tempo of its longest stretch.
  std::size_t first = 0;
  int longest = 0;
  std::complex<double> tempo;
  for (std::size_t from = 0; const std::size_t to : cuts) {
    std::complex<double> next;
    for (std::size_t beat = from + 1; beat < to; ++beat) next += tempo_before(path, beat, evidence);
    const int frames = path[to - 1] - path[from];
    const double octaves = std::abs(std::arg(next * std::conj(tempo))) / (2 * std::numbers::pi);
    const bool crosses = std::abs(octaves - std::log2(4. / 3)) < kExactRatio &&
                         std::min(frames, longest) < kLongestCrossRhythm;
    if (from > 0 && !crosses && octaves >= kExactRatio) {
      songs.push_back(path.subspan(first, from - first));
      first = from;
      longest = 0;
    }
    if (frames > longest) {
      longest = frames;
      tempo = next;
    }
    from = to;
  }
  songs.push_back(path.subspan(first));
}

}  // namespace

std::vector<FrameRange> sounding_stretches(const Onsets& onsets, int shortest_silence) {
  const auto loudness = [&](int frame) {
    const Onsets::Frame bands = onsets.at(frame);
    return std::accumulate(bands.begin(), bands.end(), 0.0F);
  };
  std::vector<float> heard(onsets.frames());
  for (int frame = 0; frame < onsets.frames(); ++frame) heard[frame] = loudness(frame);
  const float silence = heard.empty() ? 0 : kSilentShare * std::ranges::max(heard);
  std::vector<FrameRange> stretches;
  for (int frame = 0; frame < onsets.frames(); ++frame) {
    if (heard[frame] < silence) continue;
    if (stretches.empty() || frame - stretches.back().last >= shortest_silence - kSilenceKept) {
      stretches.push_back({std::max(frame - kSilenceKept, 0)});
    }
    stretches.back().last = std::min(frame + 1 + kSilenceKept, onsets.frames());
  }
  return stretches;
}

std::vector<std::span<const int>> steady_stretches(std::span<const int> path,
                                                   std::span<const BeatEvidence> evidence) {
  std::vector<std::span<const int>> stretches;
  for (const std::span<const int> part : with_a_pulse(path, evidence)) {
    const std::vector<double> changes = tempo_changes(part, evidence);
    std::vector<std::size_t> cuts;
    for (std::size_t beat = 0; beat < part.size(); ++beat) {
      if (changes[beat] < kOtherTempo) continue;
      // The clearest change of those near this one; the rest are its echoes.
      std::size_t cut = beat;
      for (; beat < part.size() && part[beat] < part[cut] + kTempoWindow; ++beat) {
        if (changes[beat] > changes[cut]) cut = beat;
      }
      cuts.push_back(cut);
    }
    cuts.push_back(part.size());
    add_songs(stretches, part, cuts, evidence);
  }
  return stretches;
}

}  // namespace chordcl::music
