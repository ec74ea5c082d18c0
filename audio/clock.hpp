#pragma once

#include <optional>

namespace chordcl::audio {

/// Keeps decoded sound at the times that its container stamps on it. Each stamp is held against
/// all the sound so far, so rounding never adds up, and many small losses do.
class Clock {
 public:
  /// `origin` is the stamp at which a player shows 0. A later step of more than `longest_pause`
  /// seconds is a clock that was reset.
  Clock(std::optional<double> origin, double longest_pause)
      : origin_(origin), longest_pause_(longest_pause) {}

  /// Seconds of silence that are due before a frame of `length` seconds, or if negative, seconds of
  /// sound to drop.
  double place(std::optional<double> stamp, double length);

 private:
  double correction(double gap, double length);

  std::optional<double> origin_;
  double longest_pause_;
  double seconds_ = 0;
  double longest_frame_ = 0;
  /// Since when the sound has been longer than its stamps allow, and by how much at least.
  std::optional<double> surplus_since_;
  double surplus_ = 0;
};

}  // namespace chordcl::audio
