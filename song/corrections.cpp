#include "chordcl/corrections.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "chordcl/errors.hpp"
#include "song/interpret.hpp"

namespace chordcl {

Song with_corrections(Song song, const Corrections& corrections) {
  // A file's last time is often the audio's end, rounded down.
  constexpr double kRounding = 0.05;
  const auto& labels = corrections.labels;
  song.chords.clear();
  for (const auto& [start, end, label] : music::fit_to_span(labels, song.start, song.end)) {
    if (song.chords.empty() || start < labels.back().end || end - start > kRounding) {
      song.chords.push_back({start, end, label.chord});
    }
    song.chords.back().end = end;
  }
  song::interpret(song);
  return song;
}

Song song_of(const Corrections& corrections, const AnalysisOptions& options) {
  Song song;
  song.options = options;
  song.options.bars = false;
  song.start = options.excerpt.start;
  song.end = std::min(options.excerpt.end.value_or(HUGE_VAL), corrections.labels.back().end);
  if (song.end <= song.start) throw UsageError("the chords end before the start time");
  return with_corrections(std::move(song), corrections);
}

}  // namespace chordcl
