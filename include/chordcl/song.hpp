#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "chordcl/excerpt.hpp"
#include "chordcl/lyrics.hpp"
#include "chordcl/music/chord_index.hpp"
#include "chordcl/music/key.hpp"
#include "chordcl/music/rhythm.hpp"
#include "chordcl/music/section.hpp"
#include "chordcl/music/timed_chord.hpp"

namespace chordcl {

namespace song {
struct Evidence;
}

/// A value for each pitch class, from C.
using Chroma = std::array<float, music::kPitchClasses>;

struct AnalysisOptions {
  music::Vocabulary vocabulary = music::Vocabulary::Full;
  /// The frequency of A4, from 390 to 495; estimated when absent.
  std::optional<double> tuning_hz = {};
  Excerpt excerpt = {};
  /// What the user knows better; estimated when absent.
  std::optional<music::Key> key = {};
  music::RhythmHints rhythm = {};

  /// Whether to look for beats, bars and sections.
  bool bars = true;
  /// Whether, with bars, to take timed lyrics from a .lrc file beside the recording or its tags.
  bool lyrics = true;
  /// Whether to keep `Frames::chroma`, and all of `Frames`. They grow with the recording.
  bool chroma = false;
  bool probabilities = false;
};

/// What the networks heard, before any decision. All values are probabilities.
struct Frames {
  /// Frame `i` is centred on `Song::start + i * kPeriod` seconds.
  static constexpr double kPeriod = 1024. / 11025;
  /// That each pitch class is in the chord.
  std::vector<Chroma> chroma;
  /// By `music::chord_index`; each frame's sum to 1.
  std::vector<music::ChordValues> chords;
  std::vector<Chroma> bass;
  /// That the chord or its bass has just changed.
  std::vector<float> change;

  /// These two have a finer step.
  static constexpr double kBeatPeriod = kPeriod / 4;
  std::vector<float> beat;
  std::vector<float> downbeat;
};

/// Everything that is known about one recording, at its own pitch. Times are the file's own, in
/// seconds. Its JSON is the saved document.
struct Song {
  /// Any bytes; each format makes them safe.
  std::string title;
  std::string artist;
  /// The recording's name, without its folder.
  std::string file;

  /// How it was heard. `device` is empty for chords that came without their recording.
  std::string model_version;
  std::string device;
  AnalysisOptions options;
  /// What the user should know, such as that the file is cut off.
  std::vector<std::string> warnings;

  double start = 0;
  double end = 0;
  double tuning_hz = 440;
  /// Set if the reading a semitone away is nearly as likely.
  std::optional<double> other_tuning_hz;
  /// Without gaps from `start` to `end`.
  std::vector<music::TimedChord> chords;
  /// Without gaps; empty if the key is unclear.
  std::vector<music::TimedKey> keys;
  /// Absent if there is no steady pulse, or if `options.bars` is off and none was sought.
  std::optional<music::Rhythm> rhythm;
  /// In order, on bar lines; empty without bars.
  std::vector<music::Section> sections;
  Lyrics lyrics;

  /// These two are not saved. The evidence lets an edit listen again without the recording.
  Frames frames;
  std::shared_ptr<const song::Evidence> evidence;

  [[nodiscard]] bool was_heard() const { return !device.empty(); }
};

}  // namespace chordcl
