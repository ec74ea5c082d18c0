#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "chordcl/chart.hpp"

/// What the formats that a player reads have in common.
namespace chordcl::formats {

struct Line {
  std::span<const music::Bar> bars;
  /// Set where the key changes, and on the first line of a piece that begins outside its main key.
  std::optional<music::Key> new_key;
};

/// A pickup bar and a change of key each end a line early, so that lines begin where phrases do.
std::vector<Line> lines_of(const Sheet& sheet);

/// A short first bar.
bool is_pickup(const Sheet& sheet, const music::Bar& bar);

/// The beats of a bar's time signature: a short first or last bar does not change the metre.
int written_beats(const Sheet& sheet, const music::Bar& bar);

bool is_doubtful(const music::TimedChord& timed);

/// "Key: Bb major", "Key: unclear"
std::string key_text(std::optional<music::Key> key);

/// "Capo 3: G shapes". Empty without a capo.
std::string capo_text(std::optional<music::Key> key, int capo);

/// The heading of a line with a new key: "Key: B major, Capo 2: A shapes".
std::string key_change_text(const Sheet& sheet, const Line& line);

/// Why a sheet has no bars.
std::string pulse_text(const Sheet& sheet);

/// Tempo, metre and tuning: "96 bpm", "4/4", "A = 440 Hz".
std::vector<std::string> recording_facts(const Sheet& sheet);

/// Key, transposition and capo, then `recording_facts`.
std::vector<std::string> all_facts(const Sheet& sheet);

}  // namespace chordcl::formats
