#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace chordcl::live {

/// A microphone, an interface or a sound server's input.
struct InputDevice {
  /// What `--input` takes.
  int index = 0;
  std::string name;
  /// The sound system that offers it, such as "ALSA".
  std::string system;
  int channels = 0;
  /// Its own samples a second.
  double rate = 0;
  bool is_default = false;
};

/// Every input; none on a machine without sound. Prints nothing. Throws `std::runtime_error` if
/// the sound system does not start.
std::vector<InputDevice> list_inputs();

struct FeedOptions {
  /// An index or part of a name from `list_inputs`; empty for the system's default.
  std::string input;
  /// Counted from 1. Without it, the first two channels are mixed.
  std::optional<int> channel;
  /// Played in place of an input: in real time, or with `unpaced` as fast as possible.
  std::filesystem::path file;
  bool unpaced = false;
};

/// Sound that has just arrived. The samples are valid until the next block is taken.
struct Block {
  /// Mono, at the feed's rate; often none.
  std::span<const float> samples;
  /// The largest magnitude, before channels are mixed.
  float peak = 0;
  bool is_last = false;
};

/// Where the sound comes from: an input, or a file that plays in its place.
class Feed {
 public:
  virtual ~Feed() = default;

  [[nodiscard]] virtual std::string name() const = 0;
  /// Samples a second.
  [[nodiscard]] virtual double rate() const = 0;
  virtual void start() = 0;
  /// Waits a few milliseconds at most, and returns all that has arrived.
  virtual Block take() = 0;
  [[nodiscard]] virtual int overruns() const { return 0; }
  [[nodiscard]] virtual std::vector<std::string> warnings() const = 0;
};

std::unique_ptr<Feed> open_feed(const FeedOptions& options);

}  // namespace chordcl::live
