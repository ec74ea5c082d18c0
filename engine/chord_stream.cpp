#include "engine/chord_stream.hpp"

#include <stdexcept>

#include "engine/startup.hpp"
#include "engine/transcriber.hpp"

namespace chordcl::engine {

struct ChordStream::State {
  State(const AnalysisOptions& options, const StartedDevice& device)
      : device_name(device.name),
        transcriber(std::make_shared<Transcriber>(options)),
        pipeline(device.model, pipeline_settings(options)) {
    pipeline.begin(transcriber);
  }

  void check_open() const {
    if (finished) throw std::runtime_error("the stream has been finished");
  }

  std::string device_name;
  std::shared_ptr<Transcriber> transcriber;
  dsp::Pipeline pipeline;
  std::size_t samples = 0;
  std::size_t drained = 0;
  bool finished = false;
};

ChordStream::ChordStream(const AnalysisOptions& options, const DeviceOptions& device)
    : state_(std::make_unique<State>(options, start_device(device, dsp::file_weights()))) {}

ChordStream::~ChordStream() = default;

void ChordStream::push(std::span<const float> samples) {
  state_->check_open();
  state_->pipeline.push(samples);
  state_->samples += samples.size();
}

std::vector<music::TimedChord> ChordStream::take() {
  // Frames that share a launch share each load of a weight.
  constexpr std::size_t kLeastSamples = 48 * dsp::kHop;
  if (state_->samples - state_->drained >= kLeastSamples) {
    state_->pipeline.drain();
    state_->drained = state_->samples;
  }
  return state_->transcriber->take();
}

Analysis ChordStream::finish() {
  state_->check_open();
  state_->finished = true;
  state_->pipeline.end();
  state_->pipeline.drain();
  Analysis analysis = state_->transcriber->finish(state_->samples);
  analysis.device = state_->device_name;
  return analysis;
}

}  // namespace chordcl::engine
