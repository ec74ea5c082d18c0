#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <list>
#include <utility>

#include "app/commands.hpp"
#include "app/console.hpp"
#include "app/files.hpp"
#include "app/interrupt.hpp"
#include "app/lab_file.hpp"
#include "app/progress.hpp"
#include "app/results.hpp"
#include "audio/byte_stream.hpp"
#include "engine/engine.hpp"

namespace chordcl::app {
namespace {

namespace fs = std::filesystem;

std::vector<music::TimedChord> corrected_chords(std::span<const music::TimedLabel> labels,
                                                const engine::Analysis& analysis) {
  // A file's last time is often the audio's end, rounded down.
  constexpr double kRounding = 0.05;
  std::vector<music::TimedChord> chords;
  for (const auto& [start, end, label] : fit_to_span(labels, analysis.start, analysis.end)) {
    const music::Chord chord = music::nearest_chord(label);
    if (chords.empty() || start < labels.back().end || end - start > kRounding) {
      chords.push_back({start, end, chord});
    }
    chords.back().end = end;
  }
  return chords;
}

void print_profile(std::span<const engine::StageProfile> stages) {
  std::string table;
  std::string_view device;
  for (const engine::StageProfile& stage : stages) {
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
    if (command.corrections) read_corrections(*command.corrections);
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
      if (!inputs_.files.empty()) results.add(0, make_sheet(0, analysis_without_audio()));
    } else if (!inputs_.files.empty()) {
      analyse(results);
    }
    return results.finish(skipped_, command_.device.verbose);
  }

 private:
  void read_corrections(const fs::path& path) {
    if (inputs_.files.size() > 1 || inputs_.is_library) {
      throw UsageError("--chords corrects one recording at a time");
    }
    corrections_ = read_lab(path);
    if (inputs_.files.empty()) inputs_.files.push_back({path, path.stem()});
  }

  void prepare_outputs() {
    std::vector<std::string> extensions;
    for (const Output& output : outputs_) {
      options_.onsets |= output.format->needs.onsets;
      options_.chroma |= output.format->needs.chroma;
      needs_audio_ |= output.format->needs.audio;
      if (output.kind == Output::Kind::StandardOutput) {
        sheet_options_.styled = outputs_.size() == 1 && allows_styles(STDOUT_FILENO);
        sheet_options_.columns = terminal_columns(STDOUT_FILENO);
      } else if (output.kind == Output::Kind::Folder) {
        extensions.emplace_back(output.format->extension);
        check_writable(output.path / "");
      } else {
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
    engine::DeviceOptions device = device_options(command_.device);
    device.profile = command_.profile;
    engine::Engine engine(std::move(device));
    Progress progress(recordings_);
    engine.analyse({
        .files = recordings_,
        .options = options_,
        .jobs = command_.jobs,
        .on_result =
            [&](std::size_t index, engine::Analysis analysis) {
              results.add(index, make_sheet(index, std::move(analysis)));
              progress.finish(index);
            },
        .on_error =
            [&](std::size_t index, const std::string& cause) {
              results.add_failure(index, cause);
              progress.finish(index);
            },
        .on_progress = [&](std::size_t index, double seconds) { progress.advance(index, seconds); },
    });
    if (command_.profile) print_profile(engine.profile());
  }

  /// A format that embeds the sound reads it a second time, which a pipe does not allow.
  fs::path rereadable(const fs::path& path) {
    if (std::error_code missing; !needs_audio_ || (path != "-" && !fs::is_other(path, missing))) {
      return path;
    }
    audio::ByteStream& copy = copied_pipes_.emplace_back(path);
    copy.make_seekable();
    return copy.reopening_path();
  }

  [[nodiscard]] engine::Analysis analysis_without_audio() const {
    if (needs_audio_ || options_.chroma) throw UsageError("this output needs the recording too");
    engine::Analysis analysis;
    analysis.start = options_.excerpt.start;
    analysis.end = std::min(options_.excerpt.end.value_or(HUGE_VAL), corrections_.back().end);
    if (analysis.end <= analysis.start) throw UsageError("the chords end before the start time");
    return analysis;
  }

  [[nodiscard]] formats::Sheet make_sheet(std::size_t index, engine::Analysis analysis) const {
    if (command_.corrections) analysis.chords = corrected_chords(corrections_, analysis);
    const fs::path& path = inputs_.files[index].path;
    return formats::make_sheet({.title = path == "-" ? "stdin" : path.stem().string(),
                                .audio = recordings_.empty() ? "" : recordings_[index],
                                .model_version = engine::model_version(),
                                .analysis_options = options_,
                                .analysis = std::move(analysis)},
                               sheet_options_);
  }

  const AnalyseCommand& command_;
  Inputs inputs_;
  bool many_ = false;
  std::size_t skipped_ = 0;
  std::vector<music::TimedLabel> corrections_;
  std::vector<Output> outputs_;
  engine::AnalysisOptions options_ = command_.analysis;
  formats::SheetOptions sheet_options_ = command_.sheet;
  bool needs_audio_ = false;
  std::list<audio::ByteStream> copied_pipes_;
  /// What the engine opens for each input.
  std::vector<fs::path> recordings_;
};

}  // namespace

int run(const AnalyseCommand& command) {
  exit_cleanly_on_signals();
  return AnalysisRun(command).run();
}

}  // namespace chordcl::app
