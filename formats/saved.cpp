#include "chordcl/saved.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "chordcl/edits.hpp"
#include "chordcl/files.hpp"
#include "chordcl/formats.hpp"
#include "song/interpret.hpp"

namespace chordcl {
namespace {

void crop(auto& stretches, double start, double end) {
  std::erase_if(stretches,
                [&](const auto& each) { return each.end <= start || each.start >= end; });
  for (auto& each : stretches) {
    each.start = std::max(each.start, start);
    each.end = std::min(each.end, end);
  }
}

/// A time in each pulse.
std::vector<double> pulse_times(const music::Rhythm& rhythm) {
  std::vector<double> times;
  for (const music::Pulse& pulse : rhythm.pulses) times.push_back((pulse.start + pulse.end) / 2);
  if (times.empty()) times.push_back(rhythm.beats[rhythm.beats.size() / 2].time);
  return times;
}

/// Whether the beats that `song` has can be counted at `tempo`: as they are, halved or doubled.
bool counts_at(const Song& song, double tempo) {
  if (!song.rhythm) return false;
  const double octaves = std::log2(tempo / song.rhythm->tempo);
  return std::abs(octaves) < 1.5 && std::abs(octaves - std::round(octaves)) < 0.12;
}

Song recounted(Song song, const music::RhythmHints& hints) {
  const long octaves = hints.tempo ? std::lround(std::log2(*hints.tempo / song.rhythm->tempo)) : 0;
  for (const double time : pulse_times(*song.rhythm)) {
    if (octaves > 0) song = edit::double_tempo(std::move(song), time);
    if (octaves < 0) song = edit::halve_tempo(std::move(song), time);
    if (hints.metre && music::pulse_at(*song.rhythm, time).metre != hints.metre) {
      song = edit::set_metre(std::move(song), time, *hints.metre);
    }
  }
  return song;
}

}  // namespace

bool is_saved_song(const std::filesystem::path& file) {
  return lower_case(file.extension().string()) == ".json";
}

Song read_song(const std::filesystem::path& file) {
  try {
    return parse_song(read_file(file));
  } catch (const FormatError& error) {
    throw FileError(file, error.what());
  }
}

Song cropped(Song song, const Excerpt& excerpt) {
  if (excerpt.start <= song.start && !excerpt.end) return song;
  song.start = song.options.excerpt.start = std::max(song.start, excerpt.start);
  if (excerpt.end) song.options.excerpt.end = song.end = std::min(song.end, *excerpt.end);
  if (song.end <= song.start) throw UsageError("the song has nothing from --start to --end");
  song.frames = {};
  song.evidence = nullptr;
  crop(song.chords, song.start, song.end);
  crop(song.keys, song.start, song.end);
  crop(song.sections, song.start, song.end);
  if (!song.rhythm) return song;
  crop(song.rhythm->pulses, song.start, song.end);
  std::erase_if(song.rhythm->beats, [&](const music::Beat& beat) {
    return beat.time < song.start || beat.time > song.end;
  });
  if (song.rhythm->beats.empty()) song.rhythm.reset();
  return song;
}

Song with_hints(Song song, const AnalysisOptions& options) {
  if (options.key) song = edit::set_key(std::move(song), *options.key);
  const music::RhythmHints& hints = options.rhythm;
  if (!hints.tempo && !hints.metre) return song;
  const bool keeps_beats =
      !song.evidence && song.rhythm && (!hints.tempo || counts_at(song, *hints.tempo));
  if (keeps_beats) song = recounted(std::move(song), hints);
  music::RhythmHints& own = song.options.rhythm;
  if (hints.tempo) own.tempo = hints.tempo;
  if (hints.metre) own.metre = hints.metre;
  if (keeps_beats) return song;

  if (!song.evidence && song.rhythm) {
    own.metre = own.metre.value_or(song.rhythm->metre);
    song.warnings.push_back(
        fmt::format("its beats are at {:.0f} bpm, so these are a metronome's: with the recording "
                    "they would be heard",
                    song.rhythm->tempo));
  }
  song::find_rhythm(song);
  song::find_sections(song);
  return song;
}

}  // namespace chordcl
