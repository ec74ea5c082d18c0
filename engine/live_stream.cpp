#include "engine/live_stream.hpp"

#include <stdexcept>

#include "dsp/pipeline.hpp"
#include "dsp/scoring.hpp"
#include "engine/startup.hpp"

namespace chordcl::engine {

class FrameCollector final : public dsp::Listener {
 public:
  explicit FrameCollector(const LiveOptions& options) : options_(options) {}

  void on_scores(std::span<const dsp::FrameScores> rows) override {
    for (const dsp::FrameScores& scores : rows) {
      const double time = static_cast<double>(heard_++) * options_.hop / dsp::kSampleRate;
      // The first frame's windows end before the first sample.
      if (time == 0) continue;
      frames.push_back({.time = time,
                        .tuning_cents = scores.cents,
                        .chords = dsp::chord_probabilities(scores, options_.vocabulary),
                        .bass = dsp::bass_probabilities(scores),
                        .notes = dsp::note_probabilities(scores),
                        .change = dsp::change_probability(scores)});
    }
  }

  std::vector<live::Frame> frames;

 private:
  LiveOptions options_;
  std::size_t heard_ = 0;
};

namespace {

dsp::Settings live_settings(const LiveOptions& options) {
  if (options.hop != dsp::kHop && options.hop != dsp::kHop / 2) {
    throw std::runtime_error("the hop must be 1024 or 512 samples");
  }
  return {.hop = options.hop,
          .cents = tuning_cents(options.tuning_hz),
          .tuning_look_ahead = 0,
          .block_frames = 96};
}

}  // namespace

struct LiveStream::State {
  State(const LiveOptions& options, const StartedDevice& device)
      : device_name(device.name),
        listener(std::make_shared<FrameCollector>(options)),
        pipeline(device.model, live_settings(options)) {
    // That first frame runs every kernel once.
    pipeline.begin(listener);
    pipeline.drain();
  }

  std::string device_name;
  std::shared_ptr<FrameCollector> listener;
  dsp::Pipeline pipeline;
};

LiveStream::LiveStream(const LiveOptions& options, const DeviceOptions& device)
    : state_(std::make_unique<State>(options, start_device(device, dsp::live_weights()))) {}

LiveStream::~LiveStream() = default;

std::span<const live::Frame> LiveStream::push(std::span<const float> samples) {
  state_->listener->frames.clear();
  state_->pipeline.push(samples);
  state_->pipeline.drain();
  return state_->listener->frames;
}

std::string LiveStream::device() const { return state_->device_name; }

}  // namespace chordcl::engine
