#include "song/follower.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

namespace chordcl::live {
namespace {

using music::Chord;
using music::chord_at;
using music::chord_index;
using music::kQualities;
using music::Quality;

// Costs and handicaps are natural logarithms of odds, summed over frames.
constexpr float kNewRootCost = 4.7F;
constexpr float kSameRootCost = 10.0F;
constexpr float kFirstChordCost = 5.5F;
constexpr float kNoChordCost = 8.0F;
/// A change that the music has not made before costs this share more.
constexpr float kNoveltyCost = 0.55F;
constexpr Doubt kTriadDoubt{.floor = 0.05F, .handicap = 0.8F};
/// Evidence counts this much more when the model is sure that the chord has just changed.
constexpr float kChangeBoost = 40.0F;
constexpr float kChangeDecay = 0.8F;
constexpr float kDetailCost = 14.0F;
constexpr Doubt kDetailDoubt{.floor = 0.15F, .handicap = 0.35F};
/// Most chords are plain and in root position; these are the odds that any other starts with.
constexpr float kRareTriadOdds = 0.15F;
constexpr float kExtensionOdds = 0.8F;
constexpr float kInversionOdds = 0.4F;
constexpr float kNoteCost = 3.0F;
constexpr Doubt kNoteDoubt{.floor = 0.15F, .handicap = 0};
/// The share of a frame in the displayed confidences.
constexpr float kSmoothing = 0.25F;
constexpr float kLeastRunnerUp = 0.03F;
constexpr double kCorrectionSeconds = 1.2;

template <typename Values>
std::size_t likeliest(const Values& values) {
  return std::ranges::max_element(values) - values.begin();
}

/// Starts the contest afresh for a new chord.
template <std::size_t Count>
std::size_t settle_detail(Contest<Count>& contest, const std::array<float, Count>& probabilities,
                          float weight, bool is_new) {
  if (is_new) contest = Contest<Count>(likeliest(probabilities));
  contest.advance(probabilities, weight, kDetailDoubt, [](std::size_t) { return kDetailCost; });
  return contest.holder();
}

}  // namespace

bool corrects(const music::TimedChord& earlier, const Chord& chord, double time) {
  return chord.root == earlier.chord.root && time - earlier.start < kCorrectionSeconds &&
         music::triad(chord.quality) == music::triad(earlier.chord.quality);
}

const Reading& Follower::hear(const Frame& frame) {
  recent_change_ = std::max(frame.change, kChangeDecay * recent_change_);
  const bool is_new = follow_triad(frame);
  reading_.chord = follow_details(frame, is_new);
  reading_.note = follow_note(frame);
  rate_reading(frame, is_new);
  return reading_;
}

float Follower::weight() const { return 1 + kChangeBoost * recent_change_; }

std::array<float, Follower::kChords> Follower::triads_of(const Frame& frame) const {
  std::array<float, kChords> triads{};
  for (int index = 0; index < music::kNoChordIndex; ++index) {
    const Chord chord = chord_at(index);
    const Quality triad = music::triad(chord.quality);
    const float odds = triad == Quality::Maj || triad == Quality::Min ? 1 : kRareTriadOdds;
    triads[chord_index({chord.root, triad})] +=
        odds * habits_.odds(chord.root, triad) * frame.chords[index];
  }
  // The odds choose among chords, and say nothing on whether there is one.
  const float total = std::accumulate(triads.begin(), triads.end(), 1e-12F);
  for (float& share : triads) share *= (1 - frame.chords.back()) / total;
  triads.back() = frame.chords.back();
  return triads;
}

bool Follower::follow_triad(const Frame& frame) {
  const std::size_t holder = triad_.holder();
  const Chord held = chord_at(holder);
  if (!held.is_none()) habits_.hear(frame.notes);
  const auto cost = [&](std::size_t index) {
    const Chord next = chord_at(index);
    if (held.is_none()) return kFirstChordCost;
    if (next.is_none()) return kNoChordCost;
    return (next.root == held.root ? kSameRootCost : kNewRootCost) *
           (1 + kNoveltyCost * habits_.novelty(holder, index));
  };
  if (!triad_.advance(triads_of(frame), weight(), kTriadDoubt, cost)) return false;
  habits_.move(holder, triad_.holder());
  return true;
}

Chord Follower::follow_details(const Frame& frame, bool is_new) {
  Chord chord = chord_at(triad_.holder());
  if (chord.is_none()) return chord;

  std::array<float, kQualities> qualities{};
  for (std::size_t index = 0; index < kQualities; ++index) {
    const auto quality = static_cast<Quality>(index);
    if (music::triad(quality) != chord.quality) continue;
    qualities[index] = frame.chords[chord_index({chord.root, quality})] *
                       (quality == chord.quality ? 1 : kExtensionOdds);
  }
  chord.quality = static_cast<Quality>(settle_detail(quality_, qualities, weight(), is_new));

  Chroma basses{};
  for (const int interval : music::intervals(chord.quality)) {
    basses[interval] = frame.bass[music::pitch_class(chord.root + interval)] *
                       (interval == 0 ? 1 : kInversionOdds);
  }
  // A seventh in the bass goes when the seventh does.
  const bool bass_left = basses[bass_.holder()] == 0;
  chord.bass = static_cast<int>(settle_detail(bass_, basses, weight(), is_new || bass_left));
  return chord;
}

std::optional<int> Follower::follow_note(const Frame& frame) {
  if (!reading_.chord.is_none()) {
    note_ = Contest<kNoNote + 1>(kNoNote);
    return {};
  }
  // A note is alone if it sounds and the likeliest other one does not.
  Chroma ranked = frame.notes;
  std::ranges::sort(ranked, std::greater());
  const float alone = ranked[0] * (1 - ranked[1]);
  std::array<float, kNoNote + 1> notes{};
  notes[likeliest(frame.notes)] = alone;
  notes[kNoNote] = 1 - alone;
  note_.advance(notes, 1, kNoteDoubt, [](std::size_t) { return kNoteCost; });
  if (note_.holder() == kNoNote) return {};
  return static_cast<int>(note_.holder());
}

void Follower::rate_reading(const Frame& frame, bool is_new) {
  const float share = is_new || std::ranges::max(smoothed_) == 0 ? 1 : kSmoothing;
  for (std::size_t index = 0; index < kChords; ++index) {
    smoothed_[index] = std::lerp(smoothed_[index], frame.chords[index], share);
  }
  const std::size_t shown = chord_index(reading_.chord);
  reading_.confidence = reading_.note ? frame.notes[*reading_.note] : smoothed_[shown];

  auto others = smoothed_;
  others[shown] = 0;
  const std::size_t second = likeliest(others);
  reading_.runner_up.reset();
  if (others[second] >= kLeastRunnerUp) reading_.runner_up = {chord_at(second), others[second]};
}

}  // namespace chordcl::live
