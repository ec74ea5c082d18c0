#include "audio/source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "audio/decoder.hpp"
#include "audio/mixdown.hpp"
#include "audio/resampler.hpp"

namespace chordcl::audio {
namespace {

constexpr double kLowestRate = 4000;
constexpr double kHighestRate = 768000;
constexpr int kMostChannels = 64;
constexpr double kLongestHours = 100;
/// Some programs write floats on the scale of 16-bit integers. Anything far louder is damage.
constexpr float kLoudestSample = 1e5;

void check_length(double seconds) {
  if (seconds > kLongestHours * 3600) {
    throw std::runtime_error(fmt::format("longer than the limit of {} hours", kLongestHours));
  }
}

void check_layout(const Block& block) {
  if (block.rate < kLowestRate || block.rate > kHighestRate) {
    throw std::runtime_error(
        fmt::format("a sample rate of {} Hz is outside the limits of {} to {} Hz", block.rate,
                    kLowestRate, kHighestRate));
  }
  if (block.channels < 1 || block.channels > kMostChannels) {
    throw std::runtime_error(
        fmt::format("{} channels are outside the limit of {}", block.channels, kMostChannels));
  }
}

/// Silences samples that are not usable numbers, and counts them.
int silence_invalid(std::span<float> samples) {
  int count = 0;
  for (float& sample : samples) {
    const bool valid = std::abs(sample) <= kLoudestSample;
    count += valid ? 0 : 1;
    sample = valid ? sample : 0;
  }
  return count;
}

/// Decoder, mixdown and resampler in a row.
class FileSource final : public Source {
 public:
  FileSource(const std::filesystem::path& path, const Excerpt& excerpt)
      : bytes_(path), decoder_(open_decoder(bytes_)), excerpt_(excerpt) {
    const double duration = decoder_->stated_duration().value_or(0);
    check_length(std::min(duration, excerpt.end.value_or(duration)) - excerpt.start);
    seconds_ = decoder_->skip(excerpt.start);
  }

  std::size_t read(std::span<float> samples) override {
    std::size_t written = 0;
    while (written < samples.size() && (taken_ < ready_.size() || refill())) {
      const std::size_t count = std::min(samples.size() - written, ready_.size() - taken_);
      std::copy_n(ready_.data() + taken_, count, samples.data() + written);
      taken_ += count;
      written += count;
    }
    return written;
  }

  [[nodiscard]] std::vector<std::string> warnings() const override {
    std::vector<std::string> lines;
    if (integrity_ == Integrity::CutOff) {
      lines.push_back(
          fmt::format("the file is cut off or damaged: its sound ends at {:.1f} s", seconds_));
    } else if (integrity_ == Integrity::Damaged) {
      lines.emplace_back("damaged parts were left out, so later times may be early");
    } else if (integrity_ == Integrity::LongerThanStated) {
      lines.push_back(
          fmt::format("the header states too short a length: all {:.1f} s were read", seconds_));
    }
    if (invalid_samples_ > 0) {
      lines.push_back(fmt::format("{} invalid samples were taken as silence", invalid_samples_));
    }
    return lines;
  }

 private:
  /// False once everything has been handed out.
  bool refill() {
    if (finished_) return false;
    ready_.clear();
    taken_ = 0;
    const bool wanted = !excerpt_.end || seconds_ < *excerpt_.end;
    if (const std::optional block = wanted ? decoder_->next() : std::nullopt) {
      convert(*block);
      return true;
    }
    finished_ = true;
    bytes_.check();
    if (seconds_ == 0) throw std::runtime_error("the file holds no sound");
    if (seconds_ <= excerpt_.start) {
      throw std::runtime_error(
          fmt::format("the sound ends at {:.1f} s, before the start time", seconds_));
    }
    if (wanted) integrity_ = decoder_->integrity();
    resampler_->finish(ready_);
    return true;
  }

  void convert(const Block& block) {
    follow_layout(block);
    if (const auto* floats = std::get_if<std::span<float>>(&block.samples)) {
      invalid_samples_ += silence_invalid(*floats);
    }
    std::visit(
        [&](auto samples) {
          mono_.resize(samples.size() / block.channels);
          mixdown_->mix(samples, mono_);
        },
        block.samples);

    const auto frames = static_cast<double>(mono_.size());
    const auto frame_at = [&](double time) {
      return mono_.begin() + std::lround(std::clamp((time - seconds_) * rate_, 0., frames));
    };
    resampler_->push(
        {frame_at(excerpt_.start), excerpt_.end ? frame_at(*excerpt_.end) : mono_.end()}, ready_);
    seconds_ += frames / rate_;
    check_length(seconds_ - excerpt_.start);
  }

  void follow_layout(const Block& block) {
    check_layout(block);
    if (block.channels != channels_) mixdown_ = std::make_unique<Mixdown>(block.channels);
    if (block.rate != rate_) {
      if (resampler_) resampler_->finish(ready_);
      resampler_ = std::make_unique<Resampler>(block.rate);
    }
    channels_ = block.channels;
    rate_ = block.rate;
  }

  ByteStream bytes_;
  std::unique_ptr<Decoder> decoder_;
  Excerpt excerpt_;
  int channels_ = 0;
  double rate_ = 0;
  std::unique_ptr<Mixdown> mixdown_;
  std::unique_ptr<Resampler> resampler_;
  std::vector<float> mono_;
  std::vector<float> ready_;
  std::size_t taken_ = 0;
  /// The file's own time after the last block.
  double seconds_ = 0;
  bool finished_ = false;
  Integrity integrity_ = Integrity::Whole;
  std::int64_t invalid_samples_ = 0;
};

}  // namespace

std::unique_ptr<Source> open_file(const std::filesystem::path& path, const Excerpt& excerpt) {
  return std::make_unique<FileSource>(path, excerpt);
}

}  // namespace chordcl::audio
