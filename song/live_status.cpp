#include "chordcl/live.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "chordcl/music/spelling.hpp"
#include "song/follower.hpp"
#include "song/key_finder.hpp"

namespace chordcl::live {
namespace {

constexpr std::size_t kRecentChords = 64;
constexpr float kChromaSmoothing = 0.5F;
constexpr float kClippingLevel = 0.99F;
constexpr double kClipMarkSeconds = 1.5;
constexpr double kLevelFallDecibelsASecond = 24;

}  // namespace

bool Status::update(const Frame& frame, const Reading& heard, std::optional<Pitch> tuner) {
  const bool is_first = recent.empty();
  const Reading before = reading;
  time = frame.time;
  pitch = tuner;
  tuning_cents = pitch ? pitch->cents : frame.tuning_cents;
  for (int note = 0; note < music::kPitchClasses; ++note) {
    float& bar = chroma[music::pitch_class(note + display.transpose)];
    bar = std::lerp(bar, frame.notes[note], kChromaSmoothing);
  }

  reading = heard;
  reading.chord = music::sounding(heard.chord, display);
  // The model names a note in the tuning so far, which a string that is being tuned does not keep.
  if (heard.note) {
    reading.note = music::pitch_class((pitch ? pitch->note : *heard.note) + display.transpose);
  }
  if (heard.runner_up) {
    reading.runner_up->chord = music::sounding(heard.runner_up->chord, display);
    // Simplified, two readings can be one.
    if (reading.runner_up->chord == reading.chord) {
      if (!heard.note) reading.confidence += heard.runner_up->confidence;
      reading.runner_up.reset();
    }
  }

  if (!is_first) recent.back().end = time;
  if (!is_first && corrects(recent.back(), reading.chord, time)) {
    recent.back().chord = reading.chord;
  } else if (is_first || reading.chord != before.chord) {
    recent.push_back({time, time, reading.chord});
    if (recent.size() > kRecentChords) recent.pop_front();
    const std::vector chords(recent.begin(), recent.end());
    const std::vector<music::TimedKey> keys = music::estimate_keys(chords);
    if (!keys.empty()) key = keys.back().key;
  }
  return is_first || reading.chord != before.chord || reading.note != before.note;
}

void Status::meter(float peak, double seconds) {
  const double fall = std::pow(10, -kLevelFallDecibelsASecond * seconds / 20);
  level = std::max(peak, static_cast<float>(level * fall));
  if (peak >= kClippingLevel) clipped_at = time;
}

std::string Status::name(const music::Chord& chord) const {
  return music::shown_name(chord, key, display);
}

std::string Status::headline() const {
  return reading.note ? music::spell_note(*reading.note, key).name() : name(reading.chord);
}

std::string Status::pitch_name() const {
  return pitch ? music::spell_note(music::pitch_class(pitch->note), key).name() : "";
}

bool Status::is_clipping() const { return clipped_at && time - *clipped_at < kClipMarkSeconds; }

}  // namespace chordcl::live
