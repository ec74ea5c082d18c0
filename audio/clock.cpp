#include "audio/clock.hpp"

#include <algorithm>

namespace chordcl::audio {
namespace {

/// Stamps are off by rounding, and in Vorbis by up to half a frame.
constexpr double kFinestStep = 0.015;
constexpr double kCoarsestStep = 0.06;
constexpr double kLatestStart = 600;
/// Several frames may share one stamp, so sound is too long only if it stays so.
constexpr double kSurplusPatience = 2;
/// More is a clock that went back, as in joined files, and no drift.
constexpr double kLargestDrop = 0.5;

}  // namespace

double Clock::place(std::optional<double> stamp, double length) {
  if (stamp && !origin_) origin_ = *stamp - seconds_;
  const double change = stamp ? correction(*stamp - *origin_ - seconds_, length) : 0;
  seconds_ += change + length;
  return change;
}

double Clock::correction(double gap, double length) {
  longest_frame_ = std::max(longest_frame_, length);
  if (gap < -kCoarsestStep) {
    surplus_ = surplus_since_ ? std::min(surplus_, -gap) : -gap;
    surplus_since_ = surplus_since_.value_or(seconds_);
    if (seconds_ < *surplus_since_ + kSurplusPatience) return 0;
    surplus_since_.reset();
    if (surplus_ <= kLargestDrop) return -surplus_;
    *origin_ += gap;
    return 0;
  }
  surplus_since_.reset();
  if (gap > std::max(longest_pause_, seconds_ == 0 ? kLatestStart : 0)) {
    *origin_ += gap;
    return 0;
  }
  return gap > std::clamp(0.75 * longest_frame_, kFinestStep, kCoarsestStep) ? gap : 0;
}

}  // namespace chordcl::audio
