#include "song/form/profiles.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "song/evidence.hpp"

namespace chordcl::form {
namespace {

using music::kPitchClasses;

constexpr int kEighths = 8;
/// Neighbouring bands of the onsets are pooled into this many.
constexpr int kSoundBands = 8;
/// The rest is the chords as written, so that a person's corrections count.
constexpr float kEvidenceShare = 0.6F;
/// Against the piece's mean, so that silence is not infinitely far from quiet music.
constexpr float kQuietestBand = 0.1F;

/// The time after `share` of the bar.
double time_within(const music::Bar& bar, double share) {
  return std::lerp(bar.start(), bar.end(), share);
}

/// Calls `add(frame, weight)` for the frames between two times; the weights sum to 1.
void for_frames(double from, double to, double period, int frames, const auto& add) {
  if (frames == 0) return;
  const auto frame_at = [&](double time) {
    return static_cast<int>(std::clamp(std::ceil(time / period), 0., frames - 1.));
  };
  const int first = frame_at(from);
  const int end = std::max(frame_at(to), first + 1);
  for (int frame = first; frame < end; ++frame) add(frame, 1.F / static_cast<float>(end - first));
}

void add_harmony(std::span<float> row, const Song& song, const music::Bar& bar) {
  const float heard = song.evidence ? kEvidenceShare : 0;
  for (int quarter = 0; quarter < Profiles::kQuarters; ++quarter) {
    const auto notes = row.subspan(2 * quarter * kPitchClasses, kPitchClasses);
    const auto bass = row.subspan((2 * quarter + 1) * kPitchClasses, kPitchClasses);
    const int beat = (2 * quarter + 1) * bar.beats() / (2 * Profiles::kQuarters);
    const auto placed =
        std::ranges::upper_bound(bar.chords, beat, {}, &music::BarChord::first_beat);
    if (const music::Chord& chord = song.chords[std::prev(placed)->index].chord; !chord.is_none()) {
      const music::PitchSet tones = music::pitch_classes(chord);
      for (int note = 0; note < kPitchClasses; ++note) notes[note] = tones[note] ? 1 - heard : 0;
      bass[music::pitch_class(chord.root + chord.bass)] = 1 - heard;
    }
    if (!song.evidence) continue;
    for_frames(time_within(bar, 1. * quarter / Profiles::kQuarters) - song.start,
               time_within(bar, (quarter + 1.) / Profiles::kQuarters) - song.start, Frames::kPeriod,
               song.evidence->notes.frames(), [&](int frame, float weight) {
                 add_scaled(notes, song.evidence->notes.at(frame), heard * weight);
                 add_scaled(bass, song.evidence->bass.at(frame), heard * weight);
               });
  }
}

/// Each eighth is centred on its place in the bar, where the notes start.
void add_onsets(std::span<float> row, const music::Onsets& onsets, const music::Bar& bar) {
  for (int eighth = 0; eighth < kEighths; ++eighth) {
    const auto bands = row.subspan(eighth * kSoundBands, kSoundBands);
    for_frames(time_within(bar, (eighth - 0.5) / kEighths) - onsets.start,
               time_within(bar, (eighth + 0.5) / kEighths) - onsets.start, onsets.period,
               onsets.frames(), [&](int frame, float weight) {
                 const auto strengths = onsets.at(frame);
                 for (int band = 0; band < music::Onsets::kBands; ++band) {
                   bands[band * kSoundBands / music::Onsets::kBands] += weight * strengths[band];
                 }
               });
  }
}

/// Splits the onset strengths in `groove` into each band's mean and its course through the bar.
void separate_timbre(Profiles& profiles) {
  Matrix& timbre = profiles.timbre;
  for (int bar = 0; bar < timbre.rows; ++bar) {
    for (int i = 0; i < profiles.groove.columns; ++i) {
      timbre[bar][i % kSoundBands] += profiles.groove[bar][i] / kEighths;
    }
  }
  const std::vector<float> usual = timbre.mean(0, timbre.rows);
  for (int bar = 0; bar < timbre.rows; ++bar) {
    for (int band = 0; band < kSoundBands; ++band) {
      if (usual[band] == 0) continue;
      const float strength = timbre[bar][band] + kQuietestBand * usual[band];
      timbre[bar][band] = std::log(strength / usual[band]);
      for (int eighth = 0; eighth < kEighths; ++eighth) {
        float& share = profiles.groove[bar][eighth * kSoundBands + band];
        share = std::sqrt(share / strength);
      }
    }
  }
}

std::vector<float> levels_of(const Matrix& timbre) {
  constexpr float kLeastSpread = 0.03F;
  const auto mean_of = [](std::span<const float> values) {
    return std::reduce(values.begin(), values.end()) / static_cast<float>(values.size());
  };
  const float mean = mean_of(timbre.values);
  std::vector<float> levels(timbre.rows);
  float spread = 0;
  for (int bar = 0; bar < timbre.rows; ++bar) {
    levels[bar] = mean_of(timbre[bar]) - mean;
    spread += std::abs(levels[bar]) / static_cast<float>(timbre.rows);
  }
  for (float& level : levels) level = std::clamp(level / (spread + kLeastSpread), -4.F, 4.F);
  return levels;
}

}  // namespace

Profiles profiles_of(const Song& song, std::span<const music::Bar> bars) {
  const int count = static_cast<int>(bars.size());
  Profiles profiles{.harmony = {count, Profiles::kQuarters * 2 * kPitchClasses},
                    .groove = {count, kEighths * kSoundBands},
                    .timbre = {count, kSoundBands},
                    .level = {}};
  for (int bar = 0; bar < count; ++bar) {
    add_harmony(profiles.harmony[bar], song, bars[bar]);
    if (song.evidence) add_onsets(profiles.groove[bar], song.evidence->onsets, bars[bar]);
  }
  separate_timbre(profiles);
  profiles.level = levels_of(profiles.timbre);
  return profiles;
}

void transpose_down(std::span<float> harmony, int semitones) {
  for (auto first = harmony.begin(); first != harmony.end(); first += kPitchClasses) {
    std::rotate(first, first + music::pitch_class(semitones), first + kPitchClasses);
  }
}

}  // namespace chordcl::form
