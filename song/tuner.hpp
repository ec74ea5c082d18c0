#pragma once

#include <optional>
#include <span>
#include <vector>

#include "chordcl/live.hpp"

namespace chordcl::live {

/// Measures the pitch of a note that sounds alone, from 27 to 1,400 Hz. A plucked string is read
/// within 3 cents, from about 0.3 s after it starts.
class Tuner {
 public:
  static constexpr double kRate = 11025;

  explicit Tuner(double a4_hz = 440);

  void push(std::span<const float> samples);

  /// The note in the latest samples. Call it about 20 times a second: readings confirm each other.
  /// Many chords repeat like a deep note, so what the model has `heard` sets how clear it must be.
  std::optional<Pitch> read(const Reading& heard);

 private:
  [[nodiscard]] std::optional<double> measure_hertz(const Reading& heard) const;

  double a4_hz_;
  std::vector<float> recent_;
  /// In semitones, as MIDI counts them.
  std::optional<double> previous_;
  std::optional<double> shown_;
  int agreeing_ = 0;
  /// For how many unclear readings `shown_` stays.
  int credit_ = 0;
};

}  // namespace chordcl::live
