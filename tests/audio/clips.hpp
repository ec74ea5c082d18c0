#pragma once

#include <fmt/core.h>

#include <cstdio>

#include "tests/audio/signals.hpp"
#include "tests/support/workspace.hpp"

namespace chordcl::audio {

inline constexpr double kClipSeconds = 8;

/// Writes the start of a sample clip once for each "OPTIONS NAME".
inline void encode_clip(const test::Workspace& space,
                        std::initializer_list<std::string_view> outputs) {
  std::string command = fmt::format("encode -t {} -i $CLIPS/band.ogg", kClipSeconds);
  for (const std::string_view output : outputs) command += fmt::format(" {}", output);
  space.succeed(command);
}

inline test::Decoded decode_pipe(const std::string& command) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> pipe(popen(command.c_str(), "r"), pclose);
  return test::decode(fmt::format("/dev/fd/{}", fileno(pipe.get())));
}

inline void check_whole(const test::Decoded& decoded, double seconds, double margin = 0.1) {
  CHECK(decoded.seconds() == Approx(seconds).margin(margin));
  CHECK(decoded.warnings == std::vector<std::string>{});
}

inline std::string error_of(const std::filesystem::path& path, const Excerpt& excerpt = {}) {
  try {
    test::decode(path, excerpt);
  } catch (const std::runtime_error& error) {
    return error.what();
  }
  return "no error";
}

/// Whether `whole` has a moment of `original`, from `from` on, at `at`. A shift of one millisecond
/// fails, so `slack` seconds are tried to either side.
inline bool holds_at(std::span<const float> whole, double at, std::span<const float> original,
                     double from, double slack = 0.003) {
  const auto sample = [](double seconds) { return std::lround(seconds * kAnalysisRate); };
  const std::span wanted = original.subspan(sample(from), sample(0.25));
  for (long first = sample(std::max(at - slack, 0.)); first <= sample(at + slack); ++first) {
    if (first + wanted.size() > whole.size()) break;
    if (test::likeness(whole.subspan(first, wanted.size()), wanted) > 0.9) return true;
  }
  return false;
}

}  // namespace chordcl::audio
