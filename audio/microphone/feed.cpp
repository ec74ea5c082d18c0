#include "chordcl/feed.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <stdexcept>
#include <thread>
#include <utility>

#include "audio/microphone/microphone.hpp"
#include "audio/mixdown.hpp"
#include "audio/source.hpp"
#include "chordcl/errors.hpp"

namespace chordcl::live {
namespace {

constexpr std::chrono::milliseconds kFeedTick{10};
constexpr std::size_t kLargestFileBlock = 16384;

float peak_of(std::span<const float> samples) {
  float peak = 0;
  for (const float sample : samples) peak = std::max(peak, std::abs(sample));
  return peak;
}

class MicrophoneFeed : public Feed {
 public:
  explicit MicrophoneFeed(const FeedOptions& options)
      : microphone_(options.input, options.channel), mixdown_(microphone_.channels()) {}

  [[nodiscard]] std::string name() const override { return microphone_.device().name; }
  [[nodiscard]] double rate() const override { return microphone_.device().rate; }
  void start() override { microphone_.start(); }
  [[nodiscard]] int overruns() const override { return microphone_.overruns(); }

  Block take() override {
    std::this_thread::sleep_for(kFeedTick);
    const std::span<const float> interleaved = microphone_.take();
    if (interleaved.empty()) return {};
    mono_.resize(interleaved.size() / microphone_.channels());
    mixdown_.mix(interleaved, mono_);
    return {mono_, peak_of(interleaved)};
  }

  [[nodiscard]] std::vector<std::string> warnings() const override {
    if (overruns() == 0) return {};
    return {fmt::format("some audio was lost (overruns: {})", overruns())};
  }

 private:
  audio::Microphone microphone_;
  audio::Mixdown mixdown_;
  std::vector<float> mono_;
};

class FileFeed : public Feed {
 public:
  explicit FileFeed(const FeedOptions& options) : path_(options.file), paced_(!options.unpaced) {
    naming_file([&] { source_ = audio::open_file(path_); });
  }

  [[nodiscard]] std::string name() const override { return path_.filename().string(); }
  [[nodiscard]] double rate() const override { return audio::kAnalysisRate; }
  void start() override { started_ = std::chrono::steady_clock::now(); }
  [[nodiscard]] std::vector<std::string> warnings() const override { return source_->warnings(); }

  Block take() override {
    std::size_t wanted = kLargestFileBlock;
    if (paced_) {
      std::this_thread::sleep_for(kFeedTick);
      const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - started_;
      wanted = std::min(wanted, static_cast<std::size_t>(elapsed.count() * rate()) - played_);
    }
    samples_.resize(wanted);
    naming_file([&] { samples_.resize(source_->read(samples_)); });
    played_ += samples_.size();
    return {samples_, peak_of(samples_), samples_.size() < wanted};
  }

 private:
  template <typename Step>
  void naming_file(Step step) const {
    try {
      step();
    } catch (const std::runtime_error& error) {
      throw FileError(path_, error.what());
    }
  }

  std::filesystem::path path_;
  bool paced_;
  std::unique_ptr<audio::Source> source_;
  std::chrono::steady_clock::time_point started_;
  std::size_t played_ = 0;
  std::vector<float> samples_;
};

}  // namespace

std::unique_ptr<Feed> open_feed(const FeedOptions& options) {
  if (options.file.empty()) return std::make_unique<MicrophoneFeed>(options);
  return std::make_unique<FileFeed>(options);
}

}  // namespace chordcl::live
