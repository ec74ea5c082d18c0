#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

namespace chordcl::audio {

/// Subtracts a DC offset, measured on the first half second. The spectrum does not see the offset
/// itself, but would see a loud step where it meets the silence before and after the recording.
class OffsetRemover {
 public:
  explicit OffsetRemover(double rate);

  /// Returns what is ready, which lasts until the next call. May change `samples`.
  std::span<const float> push(std::span<float> samples);
  /// Returns all of a sound that was too short to be returned before.
  std::span<const float> finish();

 private:
  std::span<const float> subtract_from(std::span<float> samples) const;

  std::size_t measured_samples_;
  std::vector<float> held_;
  std::optional<float> offset_;
};

}  // namespace chordcl::audio
