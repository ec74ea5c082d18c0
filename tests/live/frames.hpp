#pragma once

#include <initializer_list>

#include "chordcl/live.hpp"
#include "chordcl/music/timed_chord.hpp"

namespace chordcl::live {

inline constexpr music::Chord kC{0};
inline constexpr music::Chord kG{7};
inline constexpr music::Chord kAm{9, music::Quality::Min};

/// What a model with these opinions would report.
inline Frame frame_of(std::initializer_list<music::Candidate> opinions) {
  Frame frame;
  for (const auto& [chord, confidence] : opinions) {
    const auto share = static_cast<float>(confidence);
    if (chord.is_none()) {
      frame.chords.back() += share;
      continue;
    }
    frame.chords.at(chord.root * music::kQualities + static_cast<int>(chord.quality)) += share;
    frame.bass.at(music::pitch_class(chord.root + chord.bass)) += share;
    for (const int interval : music::intervals(chord.quality)) {
      frame.notes.at(music::pitch_class(chord.root + interval)) += share;
    }
  }
  return frame;
}

}  // namespace chordcl::live
