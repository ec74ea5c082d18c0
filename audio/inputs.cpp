#include "chordcl/inputs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <map>
#include <set>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "audio/container.hpp"
#include "audio/playlist.hpp"
#include "chordcl/errors.hpp"
#include "chordcl/recordings.hpp"

namespace chordcl {
namespace {

namespace fs = std::filesystem;

fs::path without_extension(fs::path path) { return path.replace_extension(); }

fs::path resolved(const fs::path& path) { return fs::absolute(path).lexically_normal(); }

/// `path` as one that stays inside the folder that it is appended to.
fs::path mirrored(const fs::path& path) {
  const fs::path normal = path.lexically_normal();
  const bool climbs = !normal.empty() && *normal.begin() == "..";
  return (climbs ? resolved(normal) : normal).relative_path();
}

bool holds_sound(const fs::directory_entry& entry) {
  // macOS leaves "._song.mp3" beside a song on other systems' disks.
  if (entry.path().filename().string().starts_with("._")) return false;
  std::error_code unreadable;
  if (entry.is_other(unreadable) || entry.is_directory(unreadable)) return false;
  return audio::has_audio_extension(entry.path()) || is_recording(entry.path());
}

class InputFinder {
 public:
  void add_argument(const fs::path& path, bool alone) {
    if (is_folder(path)) {
      add_folder(path, alone ? "" : fs::weakly_canonical(path).filename());
    } else if (is_playlist(path)) {
      add_list(path);
    } else {
      add_file(path, path == "-" ? "stdin" : path.stem());
    }
  }

  void add_list(const fs::path& list) {
    inputs_.is_library = true;
    const audio::FileList read = audio::read_list(list);
    for (const auto& [path, line, problem] : read.entries) {
      if (!problem.empty()) {
        inputs_.failures.emplace_back(
            FileError(list, fmt::format("line {}: {}", line, problem)).what());
        continue;
      }
      // What lies below a playlist is named from there.
      const fs::path below =
          read.folder ? resolved(path).lexically_relative(resolved(*read.folder / ".")) : "";
      const bool is_below = !below.empty() && *below.begin() != "..";
      const fs::path name = is_below ? below : mirrored(path);
      if (is_folder(path)) {
        add_folder(path, name);
      } else {
        add_file(path, has_namesake(path) ? name : without_extension(name));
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
    if (seen_.insert(resolved(path)).second) {
      inputs_.files.push_back({path, name});
      is_new(path);
    }
  }

  /// False from the second time on, under whichever name the file or folder is met.
  bool is_new(const fs::path& path) {
    const std::optional identity = file_identity(path);
    return !identity || met_.insert(*identity).second;
  }

  static std::vector<fs::directory_entry> entries(const fs::path& folder, std::error_code& error) {
    std::vector<fs::directory_entry> found;
    for (fs::directory_iterator entry(folder, error); entry != end(entry); entry.increment(error)) {
      found.push_back(*entry);
    }
    std::ranges::sort(found);
    return found;
  }

  /// Links wait until the end, so that a file is named by its own place if it has one here.
  void add_folder(const fs::path& folder, const fs::path& name) {
    inputs_.is_library = true;
    for (links_.emplace_back(folder, name); !links_.empty(); links_.pop_front()) {
      visit(links_.front().first, links_.front().second);
    }
  }

  void visit(const fs::directory_entry& entry, const fs::path& name) {
    std::error_code error;
    if (!entry.is_directory(error)) {
      if (!holds_sound(entry)) {
        ++inputs_.passed_over;
      } else if (is_new(entry)) {
        add_file(entry, without_extension(name));
      }
    } else if (is_new(entry)) {
      for (const fs::directory_entry& inner : entries(entry, error)) {
        if (std::error_code gone; inner.is_symlink(gone)) {
          links_.emplace_back(inner, name / inner.path().filename());
        } else {
          visit(inner, name / inner.path().filename());
        }
      }
      if (error) inputs_.failures.emplace_back(FileError(entry, error.message()).what());
    }
  }

  /// Whether a recording with the same stem lies beside `path`. It may be in another shard of the
  /// list, which another process analyses into the same folder.
  bool has_namesake(const fs::path& path) {
    const auto [folder, is_unread] = stems_.try_emplace(path.parent_path());
    if (std::error_code unreadable; is_unread) {
      for (const fs::directory_entry& entry : entries(path.parent_path() / ".", unreadable)) {
        if (holds_sound(entry)) ++folder->second[entry.path().stem()];
      }
    }
    return folder->second[path.stem()] > 1;
  }

  Inputs inputs_;
  std::unordered_set<std::string> seen_;
  std::set<FileIdentity> met_;
  std::deque<std::pair<fs::directory_entry, fs::path>> links_;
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
