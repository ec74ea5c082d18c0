#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "chordcl/devices.hpp"
#include "chordcl/live.hpp"

namespace chordcl::engine {

struct LiveOptions {
  music::Vocabulary vocabulary = music::Vocabulary::Full;
  /// The frequency of A4; estimated when absent.
  std::optional<double> tuning_hz;
  /// Samples between frames: 1024 or 512.
  int hop = 512;
};

/// Runs the model that looks only backwards, without delay. Used by one thread at a time.
class LiveStream {
 public:
  /// Starts the device, and builds and warms every kernel.
  explicit LiveStream(const LiveOptions& options = {}, const DeviceOptions& device = {});
  LiveStream(const LiveStream&) = delete;
  LiveStream& operator=(const LiveStream&) = delete;
  ~LiveStream();

  /// Takes any number of finite mono samples at `audio::kAnalysisRate`, and returns the frames that
  /// they complete, valid until the next call. Many frames at once cost far less than one by one.
  std::span<const live::Frame> push(std::span<const float> samples);

  [[nodiscard]] std::string device() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace chordcl::engine
