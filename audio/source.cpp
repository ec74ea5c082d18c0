#include "audio/source.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "audio/converter.hpp"
#include "audio/decoder.hpp"

namespace chordcl::audio {
namespace {

constexpr double kLongestHours = 100;

void check_length(double seconds) {
  if (seconds > kLongestHours * 3600) {
    throw std::runtime_error(fmt::format("longer than the limit of {} hours", kLongestHours));
  }
}

class FileSource final : public Source {
 public:
  FileSource(const std::filesystem::path& path, const Excerpt& excerpt)
      : bytes_(path),
        decoder_(open_decoder(bytes_, excerpt.track)),
        tags_(decoder_->tags()),
        excerpt_(excerpt),
        converter_(excerpt, decoder_->skip(excerpt.start)) {
    const double duration = decoder_->duration().value_or(0);
    check_length(std::min(duration, excerpt.end.value_or(duration)) - excerpt.start);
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

  [[nodiscard]] const Tags& tags() const override { return tags_; }

  [[nodiscard]] std::vector<std::string> warnings() const override {
    std::vector lines = converter_.warnings();
    if (const std::string choice = decoder_->choice_of_track(); !choice.empty())
      lines.push_back(choice);
    const double seconds = converter_.seconds();
    if (integrity_ == Integrity::CutOff) {
      lines.push_back(
          fmt::format("the file is cut off or damaged: its sound ends at {:.1f} s", seconds));
    } else if (integrity_ == Integrity::Damaged) {
      lines.emplace_back("the file is damaged: parts are missing, and later times may be early");
    } else if (integrity_ == Integrity::LongerThanStated) {
      lines.push_back(
          fmt::format("the header states too short a length: all {:.1f} s were read", seconds));
    } else if (integrity_ == Integrity::Patched) {
      lines.emplace_back("the file is damaged: what is missing was taken as silence");
    }
    return lines;
  }

 private:
  /// False once everything has been handed out.
  bool refill() {
    if (finished_) return false;
    ready_.clear();
    taken_ = 0;
    const double seconds = converter_.seconds();
    check_length(seconds - excerpt_.start);
    const bool wanted = !excerpt_.end || seconds < *excerpt_.end;
    if (const std::optional block = wanted ? decoder_->next() : std::nullopt) {
      converter_.push(*block, ready_);
      return true;
    }
    finished_ = true;
    bytes_.check();
    if (seconds == 0) throw std::runtime_error("the file holds no sound");
    if (seconds <= excerpt_.start) {
      throw std::runtime_error(
          fmt::format("the sound ends at {:.1f} s, before the start time", seconds));
    }
    if (wanted) integrity_ = decoder_->integrity();
    converter_.finish(ready_);
    return true;
  }

  ByteStream bytes_;
  std::unique_ptr<Decoder> decoder_;
  Tags tags_;
  Excerpt excerpt_;
  Converter converter_;
  std::vector<float> ready_;
  std::size_t taken_ = 0;
  bool finished_ = false;
  Integrity integrity_ = Integrity::Whole;
};

}  // namespace

std::unique_ptr<Source> open_file(const std::filesystem::path& path, const Excerpt& excerpt) {
  return std::make_unique<FileSource>(path, excerpt);
}

std::optional<double> estimate_duration(const std::filesystem::path& path) {
  try {
    ByteStream bytes(path);
    return open_decoder(bytes)->duration();
  } catch (const std::runtime_error&) {
    return std::nullopt;
  }
}

}  // namespace chordcl::audio
