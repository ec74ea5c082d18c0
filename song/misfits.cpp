#include "song/misfits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "chordcl/music/naming.hpp"
#include "chordcl/text.hpp"
#include "song/interpret.hpp"

namespace chordcl::song {
namespace {

using music::TimedChord;

/// Songs fade out, and releases differ in the silence at their ends.
constexpr double kLengthSlack = 5;

std::optional<std::string> misfit_of_length(const Song& song, const Corrections& corrections) {
  const std::vector<WrittenChord>& rows = corrections.labels;
  const auto last = std::find_if(rows.rbegin(), rows.rend(), [](const WrittenChord& row) {
    return !row.label.chord.is_none();
  });
  const bool was_cut = song.end >= song.options.excerpt.end.value_or(HUGE_VAL) - 1;
  if (last != rows.rend() && !was_cut) {
    const double end = corrections.open_ended ? last->start : last->end;
    if (end > song.end + kLengthSlack) {
      return fmt::format(
          "the chords go on until {}, but the recording ends at {}: are they another song's?",
          clock_time(end), clock_time(song.end));
    }
  }
  double unwritten = 0;
  for (const TimedChord& heard : song.chords) {
    if (!heard.chord.is_none())
      unwritten += std::max(0., heard.end - std::max(heard.start, rows.back().end));
  }
  if (corrections.open_ended || unwritten <= std::max(kLengthSlack, (song.end - song.start) / 10))
    return std::nullopt;
  return fmt::format("the chords end at {}, but the music goes on until {}: the rest has no chord",
                     clock_time(rows.back().end), clock_time(song.end));
}

std::optional<std::string> misfit_of_roots(std::span<const TimedChord> heard,
                                           std::span<const TimedChord> written) {
  // By the semitones from the root that was heard up to the one that was written.
  std::array<double, music::kPitchClasses> seconds{};
  for (std::size_t i = 0, j = 0; i < heard.size() && j < written.size();
       ++(heard[i].end <= written[j].end ? i : j)) {
    if (heard[i].chord.is_none() || written[j].chord.is_none()) continue;
    seconds.at(music::pitch_class(written[j].chord.root - heard[i].chord.root)) +=
        std::min(heard[i].end, written[j].end) - std::max(heard[i].start, written[j].start);
  }
  const double all = std::accumulate(seconds.begin(), seconds.end(), 0.);
  // Chance gives a twelfth, and two songs in one key about a quarter.
  if (all < 15 || seconds[0] > 0.3 * all) return std::nullopt;
  const auto most = std::ranges::max_element(seconds);
  if (*most > 0.6 * all) {
    const int shift = music::pitch_class(static_cast<int>(most - seconds.begin()) + 6) - 6;
    return fmt::format(
        "the chords are transposed by {:+} from the recording: were they saved with --transpose or "
        "--capo?",
        shift);
  }
  if (all < 60) return std::nullopt;
  return fmt::format(
      "only {:.0f}% of the chords have the root that is heard: are they another song's?",
      100 * seconds[0] / all);
}

}  // namespace

void warn_of_other_song(Song& song, const Corrections& corrections,
                        std::span<const TimedChord> corrected) {
  std::optional misfit = misfit_of_length(song, corrections);
  if (!misfit) misfit = misfit_of_roots(song.chords, corrected);
  if (misfit) song.warnings.push_back(*misfit);
}

void warn_of_wrong_key(Song& song) {
  constexpr std::string_view kOpening = "the chords do not fit ";
  std::erase_if(song.warnings,
                [&](const std::string& warning) { return warning.starts_with(kOpening); });
  if (!song.options.key || music::fits_key(song.chords, *song.options.key)) return;
  song.warnings.push_back(
      fmt::format("{}{}: --key names the key that the song is in, and --to-key moves it to another",
                  kOpening, music::key_name(*song.options.key)));
}

}  // namespace chordcl::song
