#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "app/formats/sheet.hpp"

namespace chordcl::formats {

/// What a format takes beyond chords.
struct Needs {
  /// Members of `engine::AnalysisOptions`.
  bool onsets = false;
  bool chroma = false;
  /// `Song::audio`
  bool audio = false;
};

struct Format {
  std::string_view name;
  /// What follows the stem of a file's name, with the dot.
  std::string_view extension;
  std::string (*write)(const Sheet&);
  Needs needs = {};
  /// Not for a terminal.
  bool binary = false;
};

std::span<const Format> all_formats();

/// Null for an unknown name.
const Format* format_named(std::string_view name);

/// The format that a file's extension stands for, in either case. Null for an unknown one.
const Format* format_of_path(const std::filesystem::path& path);

/// The chromagram: NumPy's format for a path that ends in ".npy", otherwise CSV.
const Format& chroma_format(const std::filesystem::path& path);

}  // namespace chordcl::formats
