#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "chordcl/inputs.hpp"
#include "commands.hpp"

namespace chordcl::app {

/// One format, and where it goes.
struct Output {
  enum class Kind : std::uint8_t { StandardOutput, File, Folder };
  Kind kind = Kind::StandardOutput;
  std::filesystem::path path;
  const Format* format = nullptr;
  /// Whether it holds all the songs.
  bool is_book = false;

  /// Empty for standard output.
  [[nodiscard]] std::filesystem::path file_for(const Input& input) const;
};

enum class Songs : std::uint8_t { One, Many, Set };

/// Pairs formats with places. Throws `UsageError` for a choice that would lose or mix results.
std::vector<Output> plan_outputs(const OutputChoice& choice, Songs songs);

/// What all of `outputs` take together.
Needs needs_of(std::span<const Output> outputs);

/// Throws if an output would replace one of `inputs`, one of `others`, or any recording.
void protect_inputs(std::span<const Output> outputs, std::span<const Input> inputs,
                    std::span<const std::filesystem::path> others);

}  // namespace chordcl::app
