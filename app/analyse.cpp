#include <fmt/core.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "chordcl/engine.hpp"
#include "chordcl/files.hpp"
#include "chordcl/terminal.hpp"
#include "commands.hpp"
#include "console.hpp"
#include "progress.hpp"
#include "results.hpp"
#include "song_job.hpp"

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

bool is_same_analysis(const AnalysisOptions& one, const AnalysisOptions& other) {
  const auto members = [](const AnalysisOptions& of) {
    return std::tie(of.vocabulary, of.tuning_hz, of.excerpt.start, of.excerpt.end, of.excerpt.track,
                    of.key, of.rhythm.tempo, of.rhythm.metre, of.lyrics);
  };
  return members(one) == members(other);
}

/// The songs that are analysed alike.
struct SongGroup {
  AnalysisOptions options;
  std::vector<std::size_t> songs = {};
};

/// From the command's arguments to written results.
class AnalysisRun {
 public:
  explicit AnalysisRun(AnalyseCommand command) : command_(std::move(command)) {
    find_songs();
    const bool many = inputs_.files.size() > 1 || inputs_.is_library;
    outputs_ = plan_outputs(command_.output, command_.set_file ? Songs::Set
                                             : many            ? Songs::Many
                                                               : Songs::One);
    if (many || command_.set_file) check_options_for_many();
    prepare_outputs();
    if (command_.skip_existing) skip_finished_inputs();
  }

  int run() {
    Results results(command_, inputs_, outputs_);
    const Needs needs = needs_of(outputs_);
    for (std::size_t index = 0; index < inputs_.files.size(); ++index) {
      jobs_.emplace_back(inputs_.files[index].path,
                         command_.set_file ? command_.set[index].choice : shared_, needs);
      attempt(results, index, [&] { return begin(index); });
    }
    if (!groups_.empty()) analyse(results);
    return results.finish(skipped_);
  }

 private:
  void find_songs() {
    for (const SetSong& song : command_.set) inputs_.files.push_back({song.path, song.path.stem()});
    if (command_.set_file) return;
    inputs_ = find_inputs(command_.inputs, command_.list);
    if (const auto& path = shared_.corrections; path && command_.inputs.empty() && !command_.list) {
      inputs_.files.push_back({*path, path->stem()});
    }
    if (inputs_.files.empty() && inputs_.failures.empty() && !command_.list) {
      throw FileError(command_.inputs.front(), "the folder holds no audio files");
    }
  }

  void check_options_for_many() {
    if (shared_.corrections) throw UsageError("--chords corrects one recording at a time");
    if (shared_.lyrics)
      throw UsageError("--lyrics is for one recording at a time: put each one's .lrc beside it");
    if (shared_.title && std::ranges::none_of(outputs_, &Output::is_book))
      throw UsageError("--title names one song, or a book");
    shared_.title.reset();
  }

  void prepare_outputs() {
    std::vector<std::string> extensions;
    for (const Output& output : outputs_) {
      if (output.kind == Output::Kind::Folder) {
        extensions.emplace_back(output.format->extension);
        check_writable(output.path / "");
      } else if (output.kind == Output::Kind::File) {
        check_writable(output.path);
      }
    }
    separate_names(inputs_.files, extensions);
    std::vector<fs::path> read{command_.list.value_or(""), command_.set_file.value_or("")};
    const auto add_files_of = [&](const SongChoice& choice) {
      read.insert(read.end(), {choice.corrections.value_or(""), choice.lyrics.value_or("")});
    };
    add_files_of(shared_);
    for (const SetSong& song : command_.set) add_files_of(song.choice);
    protect_inputs(outputs_, inputs_.files, read);
  }

  void skip_finished_inputs() {
    const auto is_finished = [&](const Input& input) {
      return std::ranges::all_of(outputs_, [&](const Output& output) {
        std::error_code missing;
        return fs::is_regular_file(output.file_for(input), missing);
      });
    };
    std::size_t next = 0;
    std::erase_if(command_.set, [&](const SetSong&) { return is_finished(inputs_.files[next++]); });
    skipped_ = std::erase_if(inputs_.files, is_finished);
  }

  /// A fault of one song does not end the run.
  void attempt(Results& results, std::size_t index, const auto& step) const {
    std::optional<Sheet> sheet;
    try {
      sheet = step();
    } catch (const FileError& error) {
      results.add_failure(index, error);
    } catch (const UsageError& error) {
      if (inputs_.files.size() == 1 && !command_.set_file) throw;
      results.add_failure(index, FileError(inputs_.files[index].path, error.what()));
    } catch (const Error& error) {
      results.add_failure(index, FileError(inputs_.files[index].path, error.what()));
    }
    if (sheet) results.add(index, std::move(*sheet));
  }

  /// The sheet, unless the song must wait for its analysis.
  std::optional<Sheet> begin(std::size_t index) {
    SongJob& job = jobs_[index];
    job.prepare();
    const std::optional options = job.listening();
    if (!options) {
      const auto is_chroma = [](const Output& output) { return output.format->name == "chroma"; };
      if (std::ranges::any_of(outputs_, is_chroma))
        throw UsageError("this output needs the recording too");
      return job.finish({});
    }
    if (inputs_.files.size() == 1) job.start_sound();
    auto group = std::ranges::find_if(
        groups_, [&](const SongGroup& known) { return is_same_analysis(known.options, *options); });
    if (group == groups_.end()) group = groups_.insert(group, {*options});
    group->songs.push_back(index);
    return std::nullopt;
  }

  void analyse(Results& results) {
    DeviceOptions device = device_options(command_.device);
    device.profile = command_.profile;
    Engine engine(std::move(device));
    std::vector<fs::path> recordings;
    for (const SongGroup& group : groups_) {
      for (const std::size_t song : group.songs) recordings.push_back(jobs_[song].recording());
    }
    Progress progress(recordings);
    std::size_t first = 0;
    for (const SongGroup& group : groups_) {
      engine.analyse({
          .files = std::span(recordings).subspan(first, group.songs.size()),
          .options = group.options,
          .jobs = command_.jobs,
          .on_result =
              [&](std::size_t file, Song song) {
                attempt(results, group.songs[file],
                        [&] { return jobs_[group.songs[file]].finish(std::move(song)); });
                progress.finish(first + file);
              },
          .on_error =
              [&](std::size_t file, const std::string& cause) {
                results.add_failure(group.songs[file],
                                    FileError(inputs_.files[group.songs[file]].path, cause));
                progress.finish(first + file);
              },
          .on_progress = [&](std::size_t file,
                             double seconds) { progress.advance(first + file, seconds); },
      });
      first += group.songs.size();
    }
    if (command_.profile) print_profile(engine.profile());
  }

  AnalyseCommand command_;
  SongChoice shared_ = command_.song;
  Inputs inputs_;
  std::size_t skipped_ = 0;
  std::vector<Output> outputs_;
  std::vector<SongJob> jobs_;
  std::vector<SongGroup> groups_;
};

}  // namespace

int run(const AnalyseCommand& command) {
  terminal::on_interrupt([] {
    stop_writing_files();
    print_message("interrupted");
  });
  return AnalysisRun(command).run();
}

}  // namespace chordcl::app
