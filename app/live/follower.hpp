#pragma once

#include <array>
#include <optional>

#include "app/live/contest.hpp"
#include "app/live/habits.hpp"
#include "engine/live_stream.hpp"
#include "music/chord.hpp"
#include "music/timed_chord.hpp"

namespace chordcl::live {

/// Samples between the frames that the follower is tuned for.
inline constexpr int kLiveHop = 512;
/// About how many seconds after a chord starts it is shown.
inline constexpr double kUsualDelay = 0.2;

/// What is being played.
struct Reading {
  music::Chord chord;
  /// The pitch class of a note that sounds alone; then there is no chord.
  std::optional<int> note;
  double confidence = 0;
  std::optional<music::Candidate> runner_up;
};

/// Whether `chord`, heard at `time`, is a second thought on the seventh or the bass of `earlier`,
/// and should replace it in a list.
bool corrects(const music::TimedChord& earlier, const music::Chord& chord, double time);

/// Decides what to show. The triad is chosen quickly, since a player needs it at once. Its seventh
/// and its bass waver with every passing note, so they are changed only on long evidence.
class Follower {
 public:
  /// Takes each frame in turn.
  const Reading& hear(const engine::LiveFrame& frame);

 private:
  /// A triad has the index of its chord in `LiveFrame::chords`.
  static constexpr std::size_t kChords = std::tuple_size_v<decltype(engine::LiveFrame::chords)>;
  static constexpr std::size_t kNoNote = music::kPitchClasses;

  /// How much the newest frame counts.
  [[nodiscard]] float weight() const;
  [[nodiscard]] std::array<float, kChords> triads_of(const engine::LiveFrame& frame) const;
  bool follow_triad(const engine::LiveFrame& frame);
  music::Chord follow_details(const engine::LiveFrame& frame, bool is_new);
  std::optional<int> follow_note(const engine::LiveFrame& frame);
  void rate_reading(const engine::LiveFrame& frame, bool is_new);

  Contest<kChords> triad_{kChords - 1};
  Contest<music::kQualities> quality_;
  Contest<music::kPitchClasses> bass_;
  Contest<kNoNote + 1> note_{kNoNote};
  Habits habits_;
  float recent_change_ = 0;
  std::array<float, kChords> smoothed_{};
  Reading reading_;
};

}  // namespace chordcl::live
