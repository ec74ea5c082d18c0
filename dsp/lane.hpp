#pragma once

#include <cstdint>
#include <deque>
#include <optional>

#include "dsp/frames.hpp"
#include "dsp/loaded_model.hpp"
#include "dsp/profile.hpp"
#include "dsp/settings.hpp"
#include "opencl/queue.hpp"

namespace chordcl::dsp {

template <typename Element>
using Buffer = opencl::Buffer<Element>;

/// What the stages of one pipeline share: a queue, the sizes of the rings, and each frame's facts.
/// The model must outlive it.
class Lane {
 public:
  Lane(const LoadedModel& on_device, const Settings& chosen);

  /// The frames from `first` up to `last`, on a tape that has `end` frames so far.
  [[nodiscard]] Frames frames(std::int64_t first, std::int64_t last, std::int64_t end) const;
  [[nodiscard]] Buffer<float> ring(std::size_t row_size) const {
    return {loaded.context, rows * row_size};
  }

  /// Notes a command that has that cost for each of `count` frames.
  void record(const Cost& each, std::size_t count, const opencl::Event& event);
  /// Waits for the queue. Empty unless the settings ask for it.
  const Profile& profile();

  const LoadedModel& loaded;
  const Settings settings;
  /// Frames for each frame of training: the model's distances in time are multiplied by it.
  const int stride;
  const int rows;
  /// The most frames of one launch.
  const int capacity;
  opencl::Queue queue;
  Buffer<Facts> facts;

 private:
  void time_oldest();

  std::deque<std::pair<Cost, opencl::Event>> untimed_;
  Profile profile_;
};

}  // namespace chordcl::dsp
