#include "outputs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "chordcl/files.hpp"
#include "chordcl/inputs.hpp"
#include "chordcl/recordings.hpp"
#include "chordcl/terminal.hpp"

namespace chordcl::app {
namespace {

namespace fs = std::filesystem;
using OutputKind = Output::Kind;

OutputKind kind_of_output(const fs::path& path, bool many) {
  if (path == "-") return OutputKind::StandardOutput;
  std::error_code missing;
  if (!path.has_filename() || fs::is_directory(path, missing)) return OutputKind::Folder;
  if (!many) return OutputKind::File;
  return !path.has_extension() && !fs::exists(path, missing) ? OutputKind::Folder
                                                             : OutputKind::File;
}

const Format* default_format(OutputKind kind, const fs::path& path, Songs songs) {
  if (kind == OutputKind::Folder) return format_named("lab");
  const Format* format = format_of_path(path);
  if (format == nullptr && path.has_extension()) {
    throw UsageError(
        fmt::format("no format has the extension of {}: name one with -f", path.string()));
  }
  if (format != nullptr) return format;
  const bool is_piped = kind == OutputKind::StandardOutput && !terminal::is_output();
  return format_named(is_piped && songs != Songs::Set ? "list" : "text");
}

void check_standard_output(const Format& format, bool many) {
  if (format.binary && terminal::is_output()) {
    throw UsageError(fmt::format("{} is not for a terminal: name a file with -o", format.name));
  }
  const std::set<std::string_view> joinable{"text", "list", "lab", "json"};
  if (many && !joinable.contains(format.name)) {
    throw UsageError(fmt::format("{} for several inputs needs a folder: add -o out/", format.name));
  }
}

/// Devices and pipes lose nothing by being written to.
std::optional<FileIdentity> stored_file(const fs::path& path) {
  const fs::path named = path == "-" ? "/dev/stdin" : path;
  std::error_code missing;
  return fs::is_regular_file(named, missing) ? file_identity(named) : std::nullopt;
}

}  // namespace

fs::path Output::file_for(const Input& input) const {
  if (kind == Kind::StandardOutput) return {};
  return kind == Kind::File ? path : (path / input.name).concat(format->extension);
}

std::vector<Output> plan_outputs(const OutputChoice& choice, Songs songs) {
  const bool many = songs != Songs::One;
  const std::vector paths = choice.paths.empty() ? std::vector<fs::path>{"-"} : choice.paths;
  const auto& formats = choice.formats;
  std::vector<Output> outputs;
  for (std::size_t index = 0; index < paths.size(); ++index) {
    const fs::path& path = paths[index];
    const OutputKind kind = kind_of_output(path, many);
    if (formats.empty()) {
      outputs.push_back({kind, path, default_format(kind, path, songs)});
    } else if (kind == OutputKind::Folder) {
      for (const Format* format : formats) outputs.push_back({kind, path, format});
    } else if (formats.size() == paths.size()) {
      outputs.push_back({kind, path, formats[index]});
    } else {
      throw UsageError("give one -o FILE for each format, or a folder as in \"-o out/\"");
    }
  }
  if (choice.chroma) {
    const fs::path& path = *choice.chroma;
    // The chromagram takes standard output from chords that nobody asked for.
    if (path == "-" && choice.paths.empty() && formats.empty()) outputs.clear();
    outputs.push_back({kind_of_output(path, many), path, &chroma_format(path)});
  }

  std::set<fs::path> places;
  for (Output& output : outputs) {
    const bool is_printed = output.kind == OutputKind::StandardOutput;
    const bool is_one_file = many && output.kind == OutputKind::File;
    output.is_book = output.format->write_book != nullptr &&
                     (is_one_file || (is_printed && songs == Songs::Set));
    if (is_one_file && !output.is_book) {
      throw UsageError(
          fmt::format("several inputs need a folder, as in \"out/\", or a book in html, text or "
                      "chordpro, not the file {}",
                      output.path.string()));
    }
    if (is_printed) check_standard_output(*output.format, many && !output.is_book);
    if (!places.insert(output.file_for({"", "any"}).lexically_normal()).second) {
      throw UsageError(fmt::format("two outputs would both go to {}", output.path.string()));
    }
  }
  return outputs;
}

Needs needs_of(std::span<const Output> outputs) {
  Needs all;
  for (const Output& output : outputs) {
    const Needs& needs = output.format->needs;
    all.bars |= needs.bars;
    all.chroma |= needs.chroma && !output.is_book;
    all.audio |= needs.audio && !output.is_book;
  }
  return all;
}

void protect_inputs(std::span<const Output> outputs, std::span<const Input> inputs,
                    std::span<const fs::path> others) {
  std::set<std::optional<FileIdentity>> read;
  for (const Input& input : inputs) read.insert(stored_file(input.path));
  for (const fs::path& path : others) read.insert(stored_file(path));
  for (const Output& output : outputs) {
    for (const Input& input : inputs) {
      const fs::path file = output.file_for(input);
      const std::optional identity = stored_file(file);
      if (!identity) continue;
      if (read.contains(identity)) throw FileError(file, "an output must not replace an input");
      // As after "-o *.wav".
      if (output.kind == OutputKind::File && is_recording(file)) {
        throw FileError(file, "an output must not replace a recording");
      }
      if (output.kind != OutputKind::Folder) break;
    }
  }
}

}  // namespace chordcl::app
