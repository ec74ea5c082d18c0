#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "chordcl/sheet.hpp"

namespace chordcl {

/// What a format takes beyond chords.
struct Needs {
  /// Members of `AnalysisOptions`.
  bool bars = false;
  bool chroma = false;
  /// `Sheet::sound`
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
  /// Several songs in one file, after an index. Null for a format that has no books.
  std::string (*write_book)(std::span<const Sheet>, std::string_view title) = nullptr;
};

/// The song in JSON that any release of chordcl wrote, at the recording's own pitch whatever it
/// was arranged for. Throws `FormatError` with the place and the cause.
Song parse_song(std::string_view text);

/// What only a terminal has.
struct Terminal {
  /// Whether bold and dim may be used.
  bool styled = false;
  /// A chart that would be wider has fewer bars to a line.
  std::optional<int> columns = {};
};

/// The format "text", for a terminal.
std::string terminal_chart(const Sheet& sheet, const Terminal& terminal);

std::span<const Format> all_formats();

/// Null for an unknown name.
const Format* format_named(std::string_view name);

/// The format that a file's extension stands for, in either case. Null for an unknown one.
const Format* format_of_path(const std::filesystem::path& path);

/// The chromagram: NumPy's format for a path that ends in ".npy", otherwise CSV.
const Format& chroma_format(const std::filesystem::path& path);

}  // namespace chordcl
