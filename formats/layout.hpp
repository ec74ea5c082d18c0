#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "chordcl/chart.hpp"

/// What the formats that a player reads have in common.
namespace chordcl::formats {

/// "Key: Bb major", "Key: unclear"
std::string key_text(std::optional<music::Key> key);

/// "Capo 3: G shapes". Empty without a capo.
std::string capo_text(std::optional<music::Key> key, int capo);

/// The heading of a line with a new key: "Key: B major, Capo 2: A shapes".
std::string key_change_text(const Sheet& sheet, std::optional<music::Key> key);

/// What changes where a section begins: its key, its tempo and metre.
std::vector<std::string> heading_notes(const Sheet& sheet, const Heading& heading);

/// Why a sheet has no bars.
std::string pulse_text(const Sheet& sheet);

/// Tempo, metre and tuning: "96 bpm", "4/4", "A = 440 Hz".
std::vector<std::string> recording_facts(const Sheet& sheet);

/// Key, transposition and capo, then `recording_facts`.
std::vector<std::string> all_facts(const Sheet& sheet);

/// A book's table of songs in columns, with keys, tempi and lengths, and their sum.
std::vector<std::string> book_index(std::span<const Sheet> sheets);

}  // namespace chordcl::formats
