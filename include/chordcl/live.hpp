#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "chordcl/devices.hpp"
#include "chordcl/music/display.hpp"
#include "chordcl/song.hpp"

namespace chordcl::live {

struct Settings {
  music::Vocabulary vocabulary = music::Vocabulary::Full;
  /// The frequency of A4; estimated when absent.
  std::optional<double> tuning_hz = {};
  music::Display display = {};
  /// Whether to keep every chord for `Listener::song`.
  bool transcribe = false;
};

/// What the model hears at one moment. All values but the first two are probabilities.
struct Frame {
  /// Seconds of audio up to the end of the frame's windows.
  double time = 0;
  /// From A440.
  double tuning_cents = 0;
  /// By `music::chord_index`; they sum to 1. A quality outside the vocabulary is 0: its share is
  /// with the nearest one inside.
  music::ChordValues chords{};
  Chroma bass{};
  Chroma notes{};
  /// That the chord or its bass changed in the last 1,024 samples.
  float change = 0;
};

/// What is being played.
struct Reading {
  music::Chord chord;
  /// The pitch class of a note that sounds alone; then there is no chord.
  std::optional<int> note;
  double confidence = 0;
  std::optional<music::Candidate> runner_up;
};

/// A note as a tuner reads it.
struct Pitch {
  /// As MIDI counts: 69 is A4. It can be an octave high where the lowest partial has faded.
  int note = 0;
  /// From that note, with A4 at `Settings::tuning_hz` or 440 Hz.
  double cents = 0;
};

/// Everything that is shown. Pitches are as they sound after `display`'s transposition.
struct Status {
  std::string input;
  music::Display display;
  /// Seconds of audio so far.
  double time = 0;
  Reading reading;
  /// The latest chords, oldest first, and the key that they suggest.
  std::deque<music::TimedChord> recent;
  std::optional<music::Key> key;
  Chroma chroma{};
  /// While one note sounds: that note, untransposed. Then `tuning_cents` are its own, and otherwise
  /// those of the chords so far.
  std::optional<Pitch> pitch;
  double tuning_cents = 0;
  /// The input's recent peak, where 1 is full scale, and when it last clipped.
  float level = 0;
  std::optional<double> clipped_at;
  int overruns = 0;

  /// Takes in a frame and what was made of it. Returns whether the chord or the note changed.
  bool update(const Frame& frame, const Reading& heard, std::optional<Pitch> tuner = {});
  /// Takes in the peak of the next `seconds` of input.
  void meter(float peak, double seconds);

  [[nodiscard]] std::string name(const music::Chord& chord) const;
  /// The name of the chord or the note being played.
  [[nodiscard]] std::string headline() const;
  /// The name of `pitch`, if there is one.
  [[nodiscard]] std::string pitch_name() const;
  [[nodiscard]] bool is_clipping() const;
};

/// The time, the chord and its confidence as one line of JSON, without its end.
std::string json_line(const Status& status);

/// Names the chord that is being played, from a model that looks only backwards.
///
/// Latency: there is a frame every 46 ms, and a change shows about 0.2 s after it is played.
/// Threads: one at a time; `push` works on the caller's and returns when its frames are done.
/// Memory: `push` allocates, so call it from a worker and not from an audio callback. What is held
/// does not grow, except by each chord with `Settings::transcribe`.
class Listener {
 public:
  /// Starts the device and runs every kernel once. `sample_rate` is from 4,000 to 768,000 Hz.
  explicit Listener(double sample_rate, const Settings& settings = {},
                    const DeviceOptions& device = {});
  Listener(Listener&&) noexcept;
  Listener& operator=(Listener&&) noexcept;
  ~Listener();

  /// Takes any number of finite mono samples, and calls `on_change` for each change of chord or
  /// note. Returns the frames that they complete, valid until the next call.
  std::span<const Frame> push(std::span<const float> samples,
                              const std::function<void(const Status&)>& on_change = {});

  /// As of the last frame. Its input's name, level and overruns are the caller's to fill in.
  Status& status();

  /// The chords so far, moved back by the usual delay so that they fit a recording of the input.
  [[nodiscard]] Song song() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace chordcl::live
