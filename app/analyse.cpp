#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "chordcl/corrections.hpp"
#include "chordcl/engine.hpp"
#include "chordcl/files.hpp"
#include "chordcl/recordings.hpp"
#include "commands.hpp"
#include "console.hpp"
#include "interrupt.hpp"
#include "progress.hpp"
#include "results.hpp"

namespace chordcl::app {
namespace {

namespace fs = std::filesystem;

void print_profile(std::span<const StageProfile> stages) {
  std::string table;
  std::string_view device;
  for (const StageProfile& stage : stages) {
    if (stage.device != std::exchange(device, stage.device)) {
      table += fmt::format("{}\n  {:<20}{:>9}{:>11}{:>10}{:>9}\n", device, "stage", "launches",
                           "ms", "GFLOP/s", "GB/s");
    }
    const double nanoseconds = std::max(stage.seconds * 1e9, 1.);
    table +=
        fmt::format("  {:<20}{:>9}{:>11.3f}{:>10.1f}{:>9.1f}\n", stage.stage, stage.launches,
                    stage.seconds * 1e3, stage.operations / nanoseconds, stage.bytes / nanoseconds);
  }
  print_lines(table);
}

/// From the command's arguments to written results.
class AnalysisRun {
 public:
  explicit AnalysisRun(const AnalyseCommand& command)
      : command_(command), inputs_(find_inputs(command.inputs, command.list)) {
    if (command.corrections) load_corrections(*command.corrections);
    if (inputs_.files.empty() && inputs_.failures.empty() && !command.list) {
      throw FileError(command.inputs.front(), "the folder holds no audio files");
    }
    many_ = inputs_.files.size() > 1 || inputs_.is_library;
    outputs_ = plan_outputs(command.output, many_);
    prepare_outputs();
    if (command.skip_existing) skip_finished_inputs();
  }

  int run() {
    Results results(inputs_, outputs_, many_);
    if (command_.inputs.empty() && command_.corrections) {
      if (!inputs_.files.empty()) deliver(results, 0, song_without_audio());
    } else if (!inputs_.files.empty()) {
      analyse(results);
    }
    return results.finish(skipped_, command_.device.verbose);
  }

 private:
  void load_corrections(const fs::path& path) {
    if (inputs_.files.size() > 1 || inputs_.is_library) {
      throw UsageError("--chords corrects one recording at a time");
    }
    corrections_ = read_corrections(path);
    if (inputs_.files.empty()) inputs_.files.push_back({path, path.stem()});
  }

  void prepare_outputs() {
    std::vector<std::string> extensions;
    options_.bars = false;
    for (const Output& output : outputs_) {
      options_.bars |= output.format->needs.bars;
      options_.chroma |= output.format->needs.chroma;
      needs_audio_ |= output.format->needs.audio;
      if (output.kind == Output::Kind::Folder) {
        extensions.emplace_back(output.format->extension);
        check_writable(output.path / "");
      } else if (output.kind == Output::Kind::File) {
        check_writable(output.path);
      }
    }
    separate_names(inputs_.files, extensions);
    protect_inputs(outputs_, inputs_.files,
                   {{command_.corrections.value_or(""), command_.list.value_or("")}});
  }

  void skip_finished_inputs() {
    skipped_ = std::erase_if(inputs_.files, [&](const Input& input) {
      return std::ranges::all_of(outputs_, [&](const Output& output) {
        std::error_code missing;
        return fs::is_regular_file(output.file_for(input), missing);
      });
    });
  }

  void analyse(Results& results) {
    for (const Input& input : inputs_.files) recordings_.push_back(rereadable(input.path));
    DeviceOptions device = device_options(command_.device);
    device.profile = command_.profile;
    Engine engine(std::move(device));
    Progress progress(recordings_);
    engine.analyse({
        .files = recordings_,
        .options = options_,
        .jobs = command_.jobs,
        .on_result =
            [&](std::size_t index, Song song) {
              if (command_.corrections) song = with_corrections(std::move(song), corrections_);
              deliver(results, index, std::move(song));
              progress.finish(index);
            },
        .on_error =
            [&](std::size_t index, const std::string& cause) {
              results.add_failure(index, FileError(inputs_.files[index].path, cause));
              progress.finish(index);
            },
        .on_progress = [&](std::size_t index, double seconds) { progress.advance(index, seconds); },
    });
    if (command_.profile) print_profile(engine.profile());
  }

  /// A format that embeds the sound reads it a second time, which a pipe does not allow.
  fs::path rereadable(const fs::path& path) {
    return needs_audio_ ? copies_.emplace_back(path).path() : path;
  }

  [[nodiscard]] Song song_without_audio() const {
    if (needs_audio_ || options_.chroma) throw UsageError("this output needs the recording too");
    Song song = song_of(corrections_, options_);
    song.model_version = model_version();
    return song;
  }

  void deliver(Results& results, std::size_t index, Song song) const {
    const fs::path& path = inputs_.files[index].path;
    song.title = path == "-" ? "stdin" : path.stem().string();
    Sheet sheet = arrange(std::move(song), command_.sheet);
    try {
      if (needs_audio_) {
        sheet.sound = playable_sound(recordings_[index],
                                     {sheet.song.start, sheet.song.end, options_.excerpt.track});
      }
    } catch (const FileError& error) {
      return results.add_failure(index, error);
    }
    results.add(index, sheet);
  }

  const AnalyseCommand& command_;
  Inputs inputs_;
  bool many_ = false;
  std::size_t skipped_ = 0;
  Corrections corrections_;
  std::vector<Output> outputs_;
  AnalysisOptions options_ = command_.analysis;
  bool needs_audio_ = false;
  std::vector<Rereadable> copies_;
  /// What the engine opens for each input.
  std::vector<fs::path> recordings_;
};

}  // namespace

int run(const AnalyseCommand& command) {
  exit_cleanly_on_signals();
  return AnalysisRun(command).run();
}

}  // namespace chordcl::app
