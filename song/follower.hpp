#pragma once

#include <array>
#include <optional>

#include "chordcl/live.hpp"
#include "chordcl/music/chord.hpp"
#include "chordcl/music/timed_chord.hpp"
#include "song/contest.hpp"
#include "song/habits.hpp"

namespace chordcl::live {

/// Samples between the frames that the follower is tuned for.
inline constexpr int kLiveHop = 512;
/// About how many seconds after a chord starts it is shown.
inline constexpr double kUsualDelay = 0.2;

/// Whether `chord`, heard at `time`, is a second thought on the seventh or the bass of `earlier`,
/// and should replace it in a list.
bool corrects(const music::TimedChord& earlier, const music::Chord& chord, double time);

/// Decides what to show. The triad is chosen quickly, since a player needs it at once. Its seventh
/// and its bass waver with every passing note, so they are changed only on long evidence.
class Follower {
 public:
  /// Takes each frame in turn.
  const Reading& hear(const Frame& frame);

 private:
  /// A triad has the index of its chord in `Frame::chords`.
  static constexpr std::size_t kChords = std::tuple_size_v<decltype(Frame::chords)>;
  static constexpr std::size_t kNoNote = music::kPitchClasses;

  /// How much the newest frame counts.
  [[nodiscard]] float weight() const;
  [[nodiscard]] std::array<float, kChords> triads_of(const Frame& frame) const;
  bool follow_triad(const Frame& frame);
  music::Chord follow_details(const Frame& frame, bool is_new);
  std::optional<int> follow_note(const Frame& frame);
  void rate_reading(const Frame& frame, bool is_new);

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
