#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "audio/decoder.hpp"
#include "audio/mixdown.hpp"
#include "audio/offset.hpp"
#include "audio/resampler.hpp"
#include "audio/source.hpp"

namespace chordcl::audio {

/// Throws `std::runtime_error` for a rate or a number of channels outside our limits.
void check_layout(double rate, int channels);

/// Turns blocks of any rate and channels into finite mono samples at `kAnalysisRate`.
class Converter {
 public:
  /// Keeps only `excerpt`. The first block begins at `seconds`.
  explicit Converter(const Excerpt& excerpt = {}, double seconds = 0);

  /// Appends to `output` what `block` completes. Its floats may be overwritten.
  void push(const Block& block, std::vector<float>& output);
  /// Appends the rest.
  void finish(std::vector<float>& output);

  /// The time at the end of the last block.
  [[nodiscard]] double seconds() const { return seconds_; }
  [[nodiscard]] std::vector<std::string> warnings() const;

 private:
  void follow_layout(const Block& block, std::vector<float>& output);
  /// The block's own samples, if they are that already.
  std::span<float> as_mono(const Block& block);

  Excerpt excerpt_;
  double seconds_;
  int channels_ = 0;
  double rate_ = 0;
  std::unique_ptr<Mixdown> mixdown_;
  std::unique_ptr<OffsetRemover> offset_remover_;
  std::unique_ptr<Resampler> resampler_;
  std::vector<float> mono_;
  std::int64_t invalid_samples_ = 0;
};

}  // namespace chordcl::audio
