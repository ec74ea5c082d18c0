#include "song/beat_hearing.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "song/beat_stretches.hpp"

namespace chordcl::song {
namespace {

using music::FrameRange;
using music::Onsets;

// In frames of onsets.
constexpr int kLevelReach = 64;
constexpr int kChangeReach = 4;
constexpr int kOnsetsPerChroma = 4;
/// Heard at once, so that the memory does not grow with the recording, and the network's reach.
constexpr int kHeardFrames = 16384;
constexpr int kHeardMargin = 576;

/// In frames of chroma, before and after.
constexpr std::array kChromaReaches{1, 3};
/// Of the sum of all bands' levels. It keeps a nearly empty band quiet.
constexpr float kLevelFloor = 0.002F;

constexpr int kChromaColumn = Onsets::kValues;
constexpr int kChordColumn = kChromaColumn + kChromaReaches.size();
constexpr int kBassColumn = kChordColumn + 1;

void put_strengths(std::span<float> inputs, const Onsets& onsets, FrameRange range) {
  // The strengths have so few digits that these sums are exact.
  std::array<double, Onsets::kValues> sums{};
  int summed = 0;
  const auto count_in = [&](int frame, int sign) {
    if (frame < range.first || frame >= range.last) return;
    const std::array values = onsets.at<Onsets::kValues>(frame);
    for (int band = 0; band < Onsets::kValues; ++band) sums[band] += sign * double{values[band]};
    summed += sign;
  };
  for (int frame = range.first; frame < range.first + kLevelReach; ++frame) count_in(frame, 1);
  for (int frame = range.first; frame < range.last; ++frame) {
    count_in(frame + kLevelReach, 1);
    const std::array values = onsets.at<Onsets::kValues>(frame);
    const auto count = static_cast<float>(summed);
    const float floor =
        kLevelFloor * static_cast<float>(std::reduce(sums.begin(), sums.end())) + 1e-4F * count;
    const auto row = inputs.subspan((frame - range.first) * kBeatInputs);
    for (int band = 0; band < Onsets::kValues; ++band) {
      row[band] = 2 * std::log(1 + count * values[band] / (static_cast<float>(sums[band]) + floor));
    }
    count_in(frame - kLevelReach, -1);
  }
}

void put_chroma_moves(std::span<float> inputs, const PitchFrames& notes, FrameRange range) {
  if (notes.frames() == 0) return;
  const int last = notes.frames() - 1;
  const auto moved = [&](int row, int reach) {
    row = std::min(row, last);
    const Chroma before = notes.at(std::max(row - reach, 0));
    const Chroma after = notes.at(std::min(row + reach, last));
    float sum = 0;
    for (int note = 0; note < music::kPitchClasses; ++note)
      sum += std::abs(after[note] - before[note]);
    return std::sqrt(sum) / 2;
  };
  for (int index = 0; index < std::ssize(kChromaReaches); ++index) {
    float from = 0;
    float to = moved(range.first / kOnsetsPerChroma, kChromaReaches[index]);
    for (int frame = range.first; frame < range.last; ++frame) {
      const int step = frame % kOnsetsPerChroma;
      if (step == 0 || frame == range.first) {
        from = to;
        to = moved(frame / kOnsetsPerChroma + 1, kChromaReaches[index]);
      }
      inputs[(frame - range.first) * kBeatInputs + kChromaColumn + index] =
          from + (to - from) * static_cast<float>(step) / kOnsetsPerChroma;
    }
  }
}

void put_changes(std::span<float> inputs, const Onsets& onsets,
                 std::span<const music::TimedChord> chords, FrameRange range) {
  const auto put_peak = [&](int centre, int column) {
    const int end = std::min(centre + kChangeReach, range.last);
    for (int frame = std::max(centre - kChangeReach, range.first); frame < end; ++frame) {
      float& peak = inputs[(frame - range.first) * kBeatInputs + column];
      peak = std::max(peak, 1 - static_cast<float>(std::abs(frame - centre)) / kChangeReach);
    }
  };
  const auto bass = [](const music::Chord& chord) {
    return chord.is_none() ? -1 : music::pitch_class(chord.root + chord.bass);
  };
  const auto frame_of = [&](const music::TimedChord& timed) {
    return static_cast<int>(std::lround((timed.start - onsets.start) / onsets.period));
  };
  if (chords.empty()) return;
  for (auto timed =
           std::ranges::lower_bound(chords.subspan(1), range.first - kChangeReach, {}, frame_of);
       timed != chords.end() && frame_of(*timed) < range.last + kChangeReach; ++timed) {
    put_peak(frame_of(*timed), kChordColumn);
    if (bass(timed->chord) != bass(std::prev(timed)->chord))
      put_peak(frame_of(*timed), kBassColumn);
  }
}

}  // namespace

std::vector<float> beat_inputs(const Evidence& evidence, std::span<const music::TimedChord> chords,
                               FrameRange range) {
  std::vector<float> inputs;
  // The network adds a few frames.
  inputs.reserve((range.last - range.first + kOnsetsPerChroma) * kBeatInputs);
  inputs.resize((range.last - range.first) * kBeatInputs);
  put_strengths(inputs, evidence.onsets, range);
  put_chroma_moves(inputs, evidence.notes, range);
  put_changes(inputs, evidence.onsets, chords, range);
  return inputs;
}

void hear_beats(Evidence& evidence, std::span<const music::TimedChord> chords,
                const RunBeatNetwork& network) {
  for (const FrameRange sounding : music::sounding_stretches(evidence.onsets)) {
    evidence.beats.fill_to(sounding.first);
    for (int begin = sounding.first; begin < sounding.last; begin += kHeardFrames) {
      const int end = std::min(begin + kHeardFrames, sounding.last);
      const FrameRange heard{std::max(begin - kHeardMargin, sounding.first),
                             std::min(end + kHeardMargin, sounding.last)};
      std::vector<float> frames = beat_inputs(evidence, chords, heard);
      network(frames);
      for (int frame = begin; frame < end; ++frame) {
        const auto logits = std::span(frames).subspan((frame - heard.first) * kBeatOutputs);
        evidence.beats.add(logits.first<music::BeatFrames::kLogits>());
      }
    }
  }
  evidence.beats.fill_to(evidence.onsets.frames());
}

}  // namespace chordcl::song
