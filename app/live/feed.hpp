#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "app/live/live.hpp"

namespace chordcl::live {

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

std::unique_ptr<Feed> open_feed(const Options& options);

}  // namespace chordcl::live
