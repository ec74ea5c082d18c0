#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace chordcl {

struct Input {
  std::filesystem::path path;
  /// Its place in an output folder, where a format's extension is added.
  std::filesystem::path name;
};

struct Inputs {
  std::vector<Input> files;
  /// Folders that could not be read, each with the cause.
  std::vector<std::string> failures;
  /// Whether a folder or a list was given.
  bool is_library = false;
};

/// The recordings that the arguments and the list stand for, each once, in a fixed order.
Inputs find_inputs(std::span<const std::filesystem::path> arguments,
                   const std::optional<std::filesystem::path>& list);

/// Lengthens names until no two inputs share an output, whichever of `extensions` each gets.
void separate_names(std::span<Input> inputs, std::span<const std::string> extensions);

}  // namespace chordcl
