#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "chordcl/errors.hpp"
#include "chordcl/sheet.hpp"

/// A person's corrections, as functions from a song to a song. They need no recording, so they work
/// the same on a saved song. `time` names the chart's beat that is sounding then, and chords and
/// keys are at the recording's own pitch. An edit that does not fit its place throws `UsageError`.
namespace chordcl::edit {

/// One place, or also the places that repeat it.
enum class Scope : std::uint8_t { Here, AllRepeats };
enum class Direction : std::uint8_t { Earlier, Later };

/// A beat of a chart. Both count from 0.
struct Place {
  std::size_t bar = 0;
  int beat = 0;
};

/// Saved times are rounded, so a beat may begin this many seconds early.
inline constexpr double kTimeSlack = 0.002;

/// The last beat that has begun by `time`, or else the first.
Place place_at(const std::vector<music::Bar>& bars, double time);

/// What to offer for that beat, as it sounds on the sheet: the chord that is written, the others
/// that were heard, and then, with a confidence of 0, the song's commonest.
std::vector<music::Candidate> readings_at(const Sheet& sheet, double time);

/// Sets the chord from that beat to the next change or bar line. Its confidence is 1.
Song set_chord(Song song, double time, const music::Chord& chord, Scope scope);
/// Moves the change of chord that is on that beat, or was last before it, by one beat.
Song move_change(Song song, double time, Direction direction, Scope scope);
Song set_key(Song song, music::Key key);

/// These change the pulse that `time` is in, and move its sections to the new bar lines.
Song halve_tempo(Song song, double time);
Song double_tempo(Song song, double time);
Song set_metre(Song song, double time, music::Metre metre);

enum class Reach : std::uint8_t { Throughout, Onwards };
/// Makes that beat a downbeat. `Onwards` leaves the bars before it, of which the last is cut short.
Song start_bar(Song song, double time, Reach reach);

/// Begins a section at that beat's bar.
Song split_section(Song song, double time, Scope scope);
/// Makes that section part of the one before it.
Song join_section(Song song, double time, Scope scope);
/// A section that takes the name of another becomes a repeat of it.
Song rename_section(Song song, double time, const std::string& name, Scope scope);

/// Words without times take those of the song's timed words, if they have as many lines.
Song set_words(Song song, Lyrics lyrics);

}  // namespace chordcl::edit
