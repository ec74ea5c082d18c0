#include "chordcl/inputs.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "audio/container.hpp"
#include "chordcl/files.hpp"

namespace chordcl {
namespace {

namespace fs = std::filesystem;

fs::path without_extension(fs::path path) { return path.replace_extension(); }

/// `path` as one that stays inside the folder that it is appended to.
fs::path mirrored(const fs::path& path) {
  const fs::path normal = path.lexically_normal();
  const bool climbs = !normal.empty() && *normal.begin() == "..";
  return (climbs ? fs::absolute(normal).lexically_normal() : normal).relative_path();
}

bool holds_sound(const fs::directory_entry& entry) {
  // macOS leaves "._song.mp3" beside a song on other systems' disks.
  if (entry.path().filename().string().starts_with("._")) return false;
  std::error_code unreadable;
  if (entry.is_other(unreadable) || entry.is_directory(unreadable)) return false;
  return audio::has_audio_extension(entry.path()) || audio::has_audio_signature(entry.path());
}

class InputFinder {
 public:
  void add_argument(const fs::path& path, bool alone) {
    if (!is_folder(path)) {
      add_file(path, path == "-" ? "stdin" : path.stem());
    } else {
      walk(path, alone ? "" : fs::weakly_canonical(path).filename());
    }
  }

  void add_list(const fs::path& list) {
    inputs_.is_library = true;
    std::string text = read_file(list);
    // As from `find -print0`.
    std::ranges::replace(text, '\0', '\n');
    for (const std::string_view line : split_lines(text)) {
      if (line.find_first_not_of(" \t") == line.npos) continue;
      const fs::path path = line == "-" ? "./-" : line;
      if (is_folder(path)) {
        walk(path, mirrored(path));
      } else {
        add_file(path, has_namesake(path) ? mirrored(path) : without_extension(mirrored(path)));
      }
    }
  }

  Inputs take() { return std::move(inputs_); }

 private:
  static bool is_folder(const fs::path& path) {
    std::error_code missing;
    return path != "-" && fs::is_directory(path, missing);
  }

  void add_file(const fs::path& path, const fs::path& name) {
    if (seen_.insert(fs::absolute(path).lexically_normal()).second) {
      inputs_.files.push_back({path, name});
    }
  }

  static std::vector<fs::directory_entry> entries(const fs::path& folder, std::error_code& error) {
    std::vector<fs::directory_entry> found;
    for (fs::directory_iterator entry(folder, error); entry != end(entry); entry.increment(error)) {
      found.push_back(*entry);
    }
    std::ranges::sort(found);
    return found;
  }

  void walk(const fs::path& folder, const fs::path& name) {
    inputs_.is_library = true;
    std::error_code error;
    // A link can lead back to a folder above.
    const auto [place, is_new] = open_folders_.insert(fs::canonical(folder, error));
    if (!is_new) return;
    for (const fs::directory_entry& entry : entries(folder, error)) {
      if (std::error_code broken_link; entry.is_directory(broken_link)) {
        walk(entry.path(), name / entry.path().filename());
      } else if (holds_sound(entry)) {
        add_file(entry.path(), name / entry.path().stem());
      }
    }
    if (error) inputs_.failures.emplace_back(FileError(folder, error.message()).what());
    open_folders_.erase(place);
  }

  /// Whether a recording with the same stem lies beside `path`. It may be in another shard of the
  /// list, which another process analyses into the same folder.
  bool has_namesake(const fs::path& path) {
    const auto [folder, is_new] = stems_.try_emplace(path.parent_path());
    if (std::error_code unreadable; is_new) {
      for (const fs::directory_entry& entry : entries(path.parent_path() / ".", unreadable)) {
        if (holds_sound(entry)) ++folder->second[entry.path().stem()];
      }
    }
    return folder->second[path.stem()] > 1;
  }

  Inputs inputs_;
  std::unordered_set<std::string> seen_;
  std::set<fs::path> open_folders_;
  /// For each folder, how many recordings have each stem.
  std::map<fs::path, std::unordered_map<std::string, int>> stems_;
};

/// The inputs whose outputs another input has too.
std::set<Input*> find_clashes(std::span<Input> inputs, std::span<const std::string> extensions) {
  std::unordered_map<std::string, Input*> owners;
  std::set<Input*> clashes;
  for (Input& input : inputs) {
    for (const std::string& extension : extensions) {
      Input* owner = owners.try_emplace(input.name.string() + extension, &input).first->second;
      if (owner != &input) clashes.insert({owner, &input});
    }
  }
  return clashes;
}

}  // namespace

Inputs find_inputs(std::span<const fs::path> arguments, const std::optional<fs::path>& list) {
  InputFinder finder;
  for (const fs::path& path : arguments) finder.add_argument(path, arguments.size() == 1 && !list);
  if (list) finder.add_list(*list);
  return finder.take();
}

void separate_names(std::span<Input> inputs, std::span<const std::string> extensions) {
  for (std::set<Input*> clashes; !(clashes = find_clashes(inputs, extensions)).empty();) {
    const auto rename = [&](const auto& longer_name) {
      bool changed = false;
      for (Input* input : clashes) {
        const fs::path name = longer_name(*input);
        changed |= name != std::exchange(input->name, name);
      }
      return changed;
    };
    const bool changed = rename([](const Input& input) {
                           return input.name.parent_path() / input.path.filename();
                         }) ||
                         rename([](const Input& input) { return mirrored(input.path); });
    if (!changed) {
      throw FileError((*clashes.begin())->path, "another input would have the same output");
    }
  }
}

}  // namespace chordcl
