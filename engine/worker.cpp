#include "engine/worker.hpp"

#include <algorithm>
#include <utility>

#include "chordcl/describe.hpp"
#include "engine/transcriber.hpp"
#include "system/cores.hpp"
#include "system/pages.hpp"

namespace chordcl::engine {
namespace {

/// The samples that a worker may decode while a driver starts, which takes a GPU most of a second:
/// up to an hour, if all cores together then use at most a sixteenth of the memory.
std::size_t head_start_samples() {
  const std::uint64_t share = system::memory_bytes() / 16 / system::usable_cores() / sizeof(float);
  return std::clamp<std::uint64_t>(share, 240 * audio::kAnalysisRate, 3600 * audio::kAnalysisRate);
}

/// One file on its way through the pipeline.
class Job final : public Transcriber {
 public:
  Job(const BatchState& shared, std::size_t index)
      : Transcriber(shared.batch.options), shared_(shared), index_(index) {}

  void on_scores(std::span<const dsp::FrameScores> scores) override {
    if (failed) return;
    Transcriber::on_scores(scores);
    if (!shared_.batch.on_progress) return;
    const double seconds = static_cast<double>(scores.size()) * dsp::kHop / dsp::kSampleRate;
    shared_.batch.on_progress(index_, seconds);
  }

  void on_end() override {
    if (failed || shared_.stopped()) return;
    Song song = finish(samples);
    song.device = std::move(device);
    song.warnings.insert(song.warnings.begin(), warnings.begin(), warnings.end());
    shared_.files[index_] = FileState::Done;
    shared_.batch.on_result(index_, described(std::move(song), shared_.batch.files[index_], tags));
  }

  std::string device;
  std::size_t samples = 0;
  std::vector<std::string> warnings;
  Tags tags;
  bool failed = false;

 private:
  const BatchState& shared_;
  std::size_t index_;
};

/// Reports a fault of the file, which the batch outlives.
template <typename Step>
bool attempt(const BatchState& shared, std::size_t index, Step step) {
  try {
    step();
    return true;
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) {
    shared.files[index] = FileState::Done;
    shared.batch.on_error(index, error.what());
    return false;
  }
}

}  // namespace

void Worker::run() {
  while (!shared_.stopped()) {
    const std::size_t index = shared_.next_file++;
    if (index >= shared_.batch.files.size()) break;
    if (shared_.files[index] != FileState::Done) decode(index);
  }
  if (shared_.stopped()) return;
  if (connecting_.valid()) connect();
  if (connection_.pipeline) connection_.pipeline->drain();
}

std::optional<Worker::Used> Worker::used() {
  if (!connection_.pipeline) return std::nullopt;
  return Used{connection_.device, connection_.device_name, connection_.pipeline->profile()};
}

void Worker::decode(std::size_t index) {
  const Batch& batch = shared_.batch;
  std::unique_ptr<audio::Source> source;
  const auto open = [&] {
    const std::filesystem::path& path = batch.files[index];
    const bool again = std::exchange(shared_.files[index], FileState::Opened) == FileState::Opened;
    if (again && (path == "-" || !std::filesystem::is_regular_file(path))) {
      throw Error("the device failed, and a pipe cannot be read again");
    }
    source = audio::open_file(path, batch.options.excerpt);
  };
  if (!attempt(shared_, index, open)) return;
  if (!connection_.pipeline && !connecting_.valid()) begin_connecting();

  const auto job = std::make_shared<Job>(shared_, index);
  submit([this, job] {
    job->device = connection_.device_name;
    connection_.pipeline->begin(job);
  });
  for (std::size_t count = kChunk; count == kChunk;) {
    if (shared_.stopped()) return;
    const std::span room = connection_.pipeline ? chunk_ : head_start_.first(kChunk);
    job->failed = !attempt(shared_, index, [&] { count = source->read(room); });
    if (job->failed) break;
    job->samples += count;
    if (!connection_.pipeline) head_start_ = head_start_.subspan(count);
    submit([this, samples = room.first(count)] { connection_.pipeline->push(samples); });
  }
  job->warnings = source->warnings();
  job->tags = source->tags();
  submit([this] { connection_.pipeline->end(); });
}

void Worker::submit(std::function<void()> step) {
  if (connection_.pipeline) return step();
  waiting_.push_back(std::move(step));
  const bool ready = connecting_.wait_for(std::chrono::seconds(0)) != std::future_status::timeout;
  if (ready || head_start_.size() < kChunk) connect();
}

void Worker::begin_connecting() {
  if (shared_.startup.needs_drivers()) {
    const std::size_t size = head_start_samples();
    head_start_memory_ = system::allocate_pages(size * sizeof(float));
    head_start_ = {static_cast<float*>(head_start_memory_.get()), size};
  }
  connecting_ = std::async(shared_.launch(), [this, startup = shared_.devices()] {
    const std::size_t device = number_ % startup.get().size();
    const auto& [name, model] = startup.get()[device];
    return Connection{device, name, std::make_unique<dsp::Pipeline>(model, shared_.settings)};
  });
}

void Worker::connect() {
  connection_ = connecting_.get();
  for (; !waiting_.empty(); waiting_.pop_front()) waiting_.front()();
  head_start_memory_.reset();
}

}  // namespace chordcl::engine
