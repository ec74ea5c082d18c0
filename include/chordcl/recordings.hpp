#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "chordcl/excerpt.hpp"
#include "chordcl/sound.hpp"
#include "chordcl/tags.hpp"

/// What can be had from a recording without analysing it.
namespace chordcl {

/// Whether a regular file holds audio or video, by its content. False if it cannot be read.
bool is_recording(const std::filesystem::path& path);

/// Empty for a pipe, which reading would use up, and for what cannot be read. Never throws.
Tags read_tags(const std::filesystem::path& path);

/// Roughly how many seconds a file holds, without decoding it. Nothing if that cannot be told.
std::optional<double> estimate_duration(const std::filesystem::path& path);

/// That part of a file, for a page: its own MP3 or AAC where that keeps the file's times, and
/// otherwise MP3 that is encoded on all cores. It may run beside the file's analysis. For a pipe,
/// see `Rereadable`. Throws `FileError`.
Sound playable_sound(const std::filesystem::path& path, const Excerpt& excerpt);

/// A name under which a recording can be read more than once, while this lives: its own, or that
/// of a copy if it is a pipe or "-".
class Rereadable {
 public:
  explicit Rereadable(const std::filesystem::path& path);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::shared_ptr<void> copy_;
  std::filesystem::path path_;
};

}  // namespace chordcl
