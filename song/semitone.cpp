#include "song/semitone.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>

#include "chordcl/music/display.hpp"
#include "song/interpret.hpp"

namespace chordcl::song {
namespace {

using Stretches = std::vector<const Tunings::Stretch*>;

/// As in kernels/tuning.cl.
constexpr double kJumpCents = 12;
constexpr double kAlikeCents = 20;
/// Nearer to A440 than this, no key can outweigh the tuning.
constexpr double kPlainCents = 25;
/// Bands tune down more often than up: so many cents sharp is as likely as the rest of the semitone
/// flat, and each cent more adds to the log-odds of flat.
constexpr double kEvenCents = 45;
constexpr double kOddsPerCent = 0.2;
/// A key that the user names nearly settles it.
constexpr double kGivenKeyOdds = 4;
/// Log-odds of three to one.
constexpr double kCloseOdds = 1.1;

/// How many songs of the McGill Billboard set are in each major and minor key, from C.
constexpr std::array<std::array<int, music::kPitchClasses>, 2> kSongsInKey{
    {{90, 26, 89, 29, 76, 47, 11, 81, 38, 67, 39, 26}, {13, 5, 23, 8, 15, 6, 3, 9, 3, 18, 4, 14}}};

double hertz_of(double cents) { return 440 * std::exp2(cents / 1200); }

double frame_time(const Song& song, int frame) { return song.start + frame * Frames::kPeriod; }

std::span<music::TimedChord> chords_in(Song& song, const Tunings::Stretch& stretch) {
  const auto from = [&](int frame) {
    return std::ranges::partition_point(song.chords, [&](const music::TimedChord& timed) {
      return (timed.start + timed.end) / 2 < frame_time(song, frame);
    });
  };
  return {from(stretch.first_frame), from(stretch.first_frame + stretch.frames)};
}

template <typename Rows>
void rotate_rows(Rows& rows, const Tunings::Stretch& stretch, int semitones, int width = 1) {
  const int last = std::min(stretch.first_frame + stretch.frames, static_cast<int>(rows.size()));
  for (int frame = stretch.first_frame; frame < last; ++frame) {
    const auto before = rows[frame];
    const auto row = std::span(before).first(music::kPitchClasses * width);
    std::rotate_copy(row.begin(), row.begin() + music::pitch_class(-semitones) * width, row.end(),
                     rows[frame].begin());
  }
}

void transpose_stretch(Song& song, Evidence& evidence, const Tunings::Stretch& stretch,
                       int semitones) {
  if (semitones == 0) return;
  for (music::TimedChord& timed : chords_in(song, stretch)) {
    timed.chord = music::transposed(timed.chord, semitones);
    for (auto& other : timed.alternatives) other.chord = music::transposed(other.chord, semitones);
  }
  rotate_rows(evidence.notes.rows(), stretch, semitones);
  rotate_rows(evidence.bass.rows(), stretch, semitones);
  rotate_rows(song.frames.chroma, stretch, semitones);
  rotate_rows(song.frames.bass, stretch, semitones);
  rotate_rows(song.frames.chords, stretch, semitones, music::kQualities);
}

double key_log_prior(music::Key key, const std::optional<music::Key>& given) {
  constexpr int kSmoothing = 5;
  const bool is_given = given && music::scale_of(*given) == music::scale_of(key);
  return std::log(kSongsInKey[static_cast<int>(key.mode)][key.tonic] + kSmoothing) +
         (is_given ? kGivenKeyOdds : 0);
}

/// The log-odds of the stretches' keys when moved by `semitones`, averaged over their time.
double key_odds(Song& song, const Stretches& stretches, int semitones) {
  double sum = 0;
  double seconds = 0;
  for (const Tunings::Stretch* stretch : stretches) {
    const std::span chords = chords_in(song, *stretch);
    if (chords.empty()) continue;
    Song part;
    part.start = chords.front().start;
    part.end = chords.back().end;
    part.chords.assign(chords.begin(), chords.end());
    find_keys(part);
    for (const auto& [start, end, key] : part.keys) {
      const music::Key moved{music::pitch_class(key.tonic + semitones), key.mode};
      sum += (end - start) *
             (key_log_prior(moved, song.options.key) - key_log_prior(key, song.options.key));
      seconds += end - start;
    }
  }
  return seconds > 0 ? sum / seconds : 0;
}

struct Reading {
  double cents;
  std::optional<double> close_cents = {};
};

Reading settle(Song& song, Evidence& evidence, const Stretches& stretches) {
  const double cents = stretches.front()->cents();
  if (std::abs(cents) < kPlainCents) return {cents};
  // Notes that are heard against a lower A get higher names.
  for (const Tunings::Stretch* stretch : stretches) {
    const auto semitones = static_cast<int>(std::lround((stretch->cents() - cents) / 100));
    transpose_stretch(song, evidence, *stretch, semitones);
  }
  const int step = cents > 0 ? 1 : -1;
  const double other = cents - 100 * step;
  const double odds =
      step * kOddsPerCent * (std::max(cents, other) - kEvenCents) + key_odds(song, stretches, step);
  if (odds > 0) {
    for (const auto* stretch : stretches) transpose_stretch(song, evidence, *stretch, step);
  }
  Reading reading{odds > 0 ? other : cents};
  if (std::abs(odds) < kCloseOdds) reading.close_cents = odds > 0 ? cents : other;
  return reading;
}

}  // namespace

double Tunings::Stretch::cents() const {
  int total = 0;
  for (const auto& [tenths, count] : counts) total += count;
  int passed = 0;
  for (const auto& [tenths, count] : counts) {
    passed += count;
    if (2 * passed >= total) return static_cast<double>(tenths) / 10;
  }
  return 0;
}

void Tunings::add(float cents) {
  if (stretches_.empty() || std::abs(cents - last_cents_) > kJumpCents) {
    stretches_.push_back({.first_frame = frames_});
  }
  ++frames_;
  ++stretches_.back().frames;
  // The estimate is exactly 0 in silence, which says nothing of the tuning.
  if (cents != 0) ++stretches_.back().counts[std::lround(10 * cents)];
  last_cents_ = cents;
}

std::vector<Stretches> Tunings::alike() const {
  Stretches longest_first;
  for (const Stretch& stretch : stretches_) {
    if (!stretch.counts.empty()) longest_first.push_back(&stretch);
  }
  std::ranges::stable_sort(longest_first, std::greater(), &Stretch::frames);
  std::vector<Stretches> groups;
  for (const Stretch* stretch : longest_first) {
    const auto group = std::ranges::find_if(groups, [&](const Stretches& members) {
      return std::abs(std::remainder(stretch->cents() - members[0]->cents(), 100)) < kAlikeCents;
    });
    (group == groups.end() ? groups.emplace_back() : *group).push_back(stretch);
  }
  return groups;
}

double Tunings::hertz() const {
  const std::vector groups = alike();
  return hertz_of(groups.empty() ? 0 : groups[0][0]->cents());
}

void Tunings::choose_semitone(Song& song, Evidence& evidence) const {
  const std::vector groups = alike();
  for (const Stretches& group : groups) {
    const Reading reading = settle(song, evidence, group);
    if (&group != &groups.front()) continue;
    song.tuning_hz = hertz_of(reading.cents);
    if (reading.close_cents) song.other_tuning_hz = hertz_of(*reading.close_cents);
  }
  // Where one stretch has moved and the next has not, two equal chords may now meet.
  if (std::ranges::adjacent_find(song.chords, {}, &music::TimedChord::chord) != song.chords.end()) {
    song.chords = music::sounding(song.chords, {}, {});
  }
}

}  // namespace chordcl::song
