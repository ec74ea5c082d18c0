#include "song_job.hpp"

#include <cmath>
#include <utility>

#include "chordcl/describe.hpp"
#include "chordcl/engine.hpp"
#include "chordcl/saved.hpp"
#include "chordcl/text.hpp"

namespace chordcl::app {

SongJob::SongJob(std::filesystem::path input, const SongChoice& choice, Needs needs)
    : input_(std::move(input)), choice_(&choice), needs_(needs) {}

bool SongJob::has_recording() const {
  return !is_saved_song(input_) && input_ != choice_->corrections;
}

void SongJob::prepare() {
  const auto& corrections = choice_->corrections;
  // A format that embeds the sound reads it a second time, which a pipe does not allow.
  if (needs_.audio && has_recording()) copy_.emplace(input_);
  if (has_recording() && !corrections && !choice_->lyrics) return;

  given_ = std::make_unique<Given>();
  const bool restores = corrections && is_saved_song(*corrections);
  if (restores || is_saved_song(input_)) {
    given_->saved = cropped(read_song(restores ? *corrections : input_), choice_->analysis.excerpt);
  }
  if (corrections && !restores)
    given_->corrections = read_corrections(*corrections, choice_->analysis.key);
  if (choice_->lyrics) {
    given_->lyrics = read_lyrics(*choice_->lyrics);
    if (given_->lyrics->empty()) throw FileError(*choice_->lyrics, "it holds no words");
  }
}

void SongJob::start_sound() {
  const std::optional options = listening();
  if (needs_.audio && options)
    sound_ = std::async(std::launch::async, playable_sound, recording(), options->excerpt);
}

AnalysisOptions SongJob::analysis_options() const {
  AnalysisOptions options = choice_->analysis;
  options.bars = needs_.bars;
  options.chroma = needs_.chroma;
  options.lyrics = options.lyrics && !choice_->lyrics;
  return options;
}

std::optional<AnalysisOptions> SongJob::listening() const {
  if (!has_recording()) return std::nullopt;
  AnalysisOptions options = analysis_options();
  if (!given_ || !given_->saved) return options;
  if (!needs_.chroma && !options.rhythm.tempo && !options.rhythm.metre) return std::nullopt;
  const AnalysisOptions& saved = given_->saved->options;
  options.excerpt = {given_->saved->start, saved.excerpt.end,
                     options.excerpt.track ? options.excerpt.track : saved.excerpt.track};
  options.tuning_hz = saved.tuning_hz;
  return options;
}

Song SongJob::restored(Song saved, std::optional<Song> heard) const {
  const AnalysisOptions& options = choice_->analysis;
  if (options.tuning_hz || options.vocabulary != music::Vocabulary::Full) {
    saved.warnings.emplace_back("--tuning and --vocabulary do not change a saved song");
  }
  if (options.excerpt.track) saved.options.excerpt.track = options.excerpt.track;
  saved.options.lyrics = analysis_options().lyrics;
  if (!options.lyrics) saved.lyrics.clear();
  if (heard) {
    saved.frames = std::move(heard->frames);
    saved.evidence = heard->evidence;
  }
  if (!has_recording()) return with_hints(std::move(saved), options);

  // The length is an estimate.
  std::error_code missing;
  const bool is_file = std::filesystem::is_regular_file(recording(), missing);
  if (!is_file && !std::filesystem::exists(recording(), missing) && input_ != "-")
    throw FileError(input_, "No such file or directory");
  const double length = is_file ? estimate_duration(recording()).value_or(saved.end) : saved.end;
  const double beyond =
      saved.options.excerpt.end ? saved.end - length : std::abs(saved.end - length);
  if (beyond > 3 + length / 10) {
    saved.warnings.push_back("the saved song ends at " + clock_time(saved.end) +
                             " and the recording at " + clock_time(length) + ": is it another's?");
  }
  return described(with_hints(std::move(saved), options), input_, read_tags(recording()));
}

Song SongJob::song_from(Given& given, std::optional<Song> heard) const {
  if (given.saved) {
    Song song = restored(std::move(*given.saved), std::move(heard));
    if (song.title.empty()) song.title = title_from_name(input_);
    return given.corrections ? with_corrections(std::move(song), *given.corrections)
                             : std::move(song);
  }
  if (!heard) {
    Song song = song_of(*given.corrections, analysis_options());
    song.model_version = model_version();
    return described(std::move(song), input_, {});
  }
  if (recording() != input_) {
    heard->title.clear();
    heard->file.clear();
    heard = described(std::move(*heard), input_, read_tags(recording()));
  }
  return given.corrections ? with_corrections(std::move(*heard), *given.corrections)
                           : std::move(*heard);
}

Sheet SongJob::finish(std::optional<Song> heard) {
  Given given = given_ ? std::move(*given_) : Given();
  given_.reset();
  Song song = song_from(given, std::move(heard));
  if (given.lyrics) song = with_lyrics(std::move(song), std::move(*given.lyrics));
  song.title = choice_->title.value_or(song.title);
  song.artist = choice_->artist.value_or(song.artist);
  Sheet sheet = arrange(std::move(song), choice_->sheet);
  if (needs_.audio && has_recording()) {
    Excerpt excerpt = sheet.song.options.excerpt;
    excerpt.start = sheet.song.start;
    sheet.sound = sound_.valid() ? sound_.get() : playable_sound(recording(), excerpt);
  }
  copy_.reset();
  return sheet;
}

}  // namespace chordcl::app
