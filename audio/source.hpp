#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "chordcl/excerpt.hpp"
#include "chordcl/tags.hpp"

namespace chordcl::audio {

/// Samples a second of everything that is analysed.
inline constexpr int kAnalysisRate = 11025;

/// A recording as finite mono samples at `kAnalysisRate`. Used by one thread at a time.
class Source {
 public:
  virtual ~Source() = default;

  /// Fills `samples` and returns how many were written: fewer only at the end.
  virtual std::size_t read(std::span<float> samples) = 0;

  /// Known from the start, and read with the header.
  [[nodiscard]] virtual const Tags& tags() const = 0;

  /// What the user should know about the file, such as that it is cut off. Complete at the end.
  [[nodiscard]] virtual std::vector<std::string> warnings() const = 0;
};

/// Opens a file, or standard input for "-". Errors are `std::runtime_error`s that name the cause
/// but not the file.
std::unique_ptr<Source> open_file(const std::filesystem::path& path, const Excerpt& excerpt = {});

/// Roughly how many seconds a file holds, without decoding it. Nothing if that cannot be told.
std::optional<double> estimate_duration(const std::filesystem::path& path);

}  // namespace chordcl::audio
