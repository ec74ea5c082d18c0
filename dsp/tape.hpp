#pragma once

#include <cstdint>
#include <deque>
#include <memory>

#include "dsp/frames.hpp"
#include "dsp/loaded_model.hpp"
#include "dsp/profile.hpp"
#include "dsp/settings.hpp"

namespace chordcl::dsp {

using device::Buffer;

/// What the stages of one pipeline share: a queue, the sizes of the rings, and each frame's info.
/// The model must outlive it.
class Tape {
 public:
  Tape(const LoadedModel& on_device, const Settings& chosen);

  /// The frames from `first` up to `last`, on a tape that has `end` frames so far.
  [[nodiscard]] Frames frames(std::int64_t first, std::int64_t last, std::int64_t end) const;
  [[nodiscard]] Buffer<float> ring(std::size_t row_size) const { return {device, rows * row_size}; }

  /// Notes a command that has that cost for each of `count` frames.
  void record(const Cost& each, std::size_t count, const device::Event& event);
  /// Waits for the queue. Empty unless the settings ask for it.
  const Profile& profile();

  const LoadedModel& loaded;
  const device::Device& device;
  const Settings settings;
  /// Frames for each frame of training: the model's distances in time are multiplied by it.
  const int stride;
  const int rows;
  /// The most frames of one launch.
  const int capacity;
  const std::unique_ptr<device::Queue> queue;
  Buffer<FrameInfo> infos;

 private:
  void time_oldest();

  std::deque<std::pair<Cost, device::Event>> untimed_;
  Profile profile_;
};

}  // namespace chordcl::dsp
