#pragma once

#include <future>
#include <memory>
#include <optional>
#include <string>

#include "chordcl/corrections.hpp"
#include "chordcl/inputs.hpp"
#include "chordcl/recordings.hpp"
#include "commands.hpp"

namespace chordcl::app {

/// One song on its way from an input to a sheet. The input is a recording, a saved song, or
/// corrections alone.
class SongJob {
 public:
  /// `choice` must outlive this. `needs` are those of all outputs together.
  SongJob(std::filesystem::path input, const SongChoice& choice, Needs needs);

  /// Reads what the choice names, so that a fault shows before any analysis. Throws `Error`.
  void prepare();

  /// Begins on a page's sound now, beside the analysis. For a song that has the cores to itself.
  void start_sound();

  /// How to analyse `recording`. Nothing if the sheet can do without.
  [[nodiscard]] std::optional<AnalysisOptions> listening() const;
  [[nodiscard]] const std::filesystem::path& recording() const {
    return copy_ ? copy_->path() : input_;
  }

  /// Once, with the analysis if one was needed. Throws `Error`.
  Sheet finish(std::optional<Song> heard);

 private:
  /// Few songs of a library have any of these.
  struct Given {
    std::optional<Song> saved;
    std::optional<Corrections> corrections;
    std::optional<Lyrics> lyrics;
  };

  [[nodiscard]] bool has_recording() const;
  [[nodiscard]] AnalysisOptions analysis_options() const;
  Song restored(Song saved, std::optional<Song> heard) const;
  Song song_from(Given& given, std::optional<Song> heard) const;

  std::filesystem::path input_;
  const SongChoice* choice_;
  Needs needs_;
  std::optional<Rereadable> copy_;
  std::unique_ptr<Given> given_;
  std::future<Sound> sound_;
};

}  // namespace chordcl::app
