#pragma once

#include <memory>
#include <span>

#include "dsp/frames.hpp"
#include "dsp/profile.hpp"
#include "dsp/settings.hpp"

namespace chordcl::dsp {

struct LoadedModel;

/// Receives one clip's frames in order, from inside calls to the pipeline.
class Listener {
 public:
  virtual ~Listener() = default;
  virtual void on_scores(std::span<const FrameScores> scores) = 0;
  virtual void on_onsets(std::span<const FrameOnsets>) {}
  virtual void on_end() {}
};

/// Turns clips into scores, in constant memory. While the device works on one block, the caller
/// fills the next. Used by one thread at a time; any number can share a model.
class Pipeline {
 public:
  Pipeline(std::shared_ptr<const LoadedModel> model, const Settings& settings);
  Pipeline(const Pipeline&) = delete;
  Pipeline& operator=(const Pipeline&) = delete;
  ~Pipeline();

  /// The clip before must have ended.
  void begin(std::shared_ptr<Listener> listener);
  void push(std::span<const float> samples);
  void end();
  /// Waits until every frame that the samples so far decide has been delivered.
  void drain();

  const Profile& profile();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace chordcl::dsp
