#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

/// Hears the chords in music. Errors are `std::runtime_error`s with a message for the user.
/// Each object is for one thread at a time.
namespace chordcl {

/// The chords to choose from: major and minor; those and 7, maj7 and min7; or all 14 qualities.
enum class Vocabulary { MajMin, Sevenths, Full };

struct Options {
  Vocabulary vocabulary = Vocabulary::Full;
  /// The frequency of A4; estimated when absent.
  std::optional<double> tuning_hz;
  /// "cpu", "gpu", an index or part of a name. Empty chooses the one that finishes first.
  std::string device;
};

struct Chord {
  /// Seconds from the start of the recording.
  double start = 0;
  double end = 0;
  /// In Harte's syntax, such as "A:min7" or "D:maj/3". "N" is no chord.
  std::string label;
  /// As musicians write it, such as "Am7" or "D/F#". "N.C." is no chord.
  std::string name;
  /// The estimated share of the time that this chord is right, from 0 to 1.
  double confidence = 0;
};

struct Result {
  /// In order and without gaps.
  std::vector<Chord> chords;
  double duration = 0;
  double tuning_hz = 440;
  /// What the user should know, such as that the file is cut off.
  std::vector<std::string> warnings;
};

/// Analyses files. The first call starts the device, so keep one for many files.
class Analyser {
 public:
  explicit Analyser(const Options& options = {});
  Analyser(Analyser&&) noexcept;
  Analyser& operator=(Analyser&&) noexcept;
  ~Analyser();

  /// Any audio or video file. Chords are spelled for the key.
  Result analyse(const std::filesystem::path& file);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Analyses samples as they come, in memory that does not grow while chords are taken. The model
/// looks ahead, so a chord is final some 30 s of audio after its end. Chords are spelled without a
/// key.
class Stream {
 public:
  /// Starts the device. `sample_rate` is from 4,000 to 768,000 Hz, `channels` from 1 to 64.
  Stream(double sample_rate, int channels, const Options& options = {});
  Stream(Stream&&) noexcept;
  Stream& operator=(Stream&&) noexcept;
  ~Stream();

  /// Takes `frames` times `channels` interleaved samples, with full scale at 1.
  void push(const float* samples, std::size_t frames);
  /// The chords that have become final since the last call.
  std::vector<Chord> take();
  /// Ends the recording; nothing may be pushed afterwards. The chords are those not yet taken.
  Result finish();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace chordcl
