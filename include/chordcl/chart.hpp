#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "chordcl/sheet.hpp"

/// How a sheet is laid out for a player, whatever the format.
namespace chordcl {

inline constexpr int kBarsPerLine = 4;

/// One written bar.
struct ChartBar {
  /// The indices in `Sheet::bars` of each time that it is played, in order. They have the same
  /// chords.
  std::vector<std::size_t> played;
  /// As counted when it is first played. A pickup is 0.
  int number = 0;
  /// Such as "2/4", where the time signature changes.
  std::string signature = {};
  /// Whether a repeat begins before it.
  bool opens_repeat = false;
  /// Where a repeat ends after it: how often that is played in all. Otherwise 0.
  int repeats = 0;
  /// In an ending, the first and the last pass that take it, counted from 1. Otherwise 0.
  int first_pass = 0;
  int last_pass = 0;
  /// On the first bar of an ending: "1.", "1-3.", "4.".
  std::string ending = {};
};

struct ChartLine {
  std::vector<ChartBar> bars;
  /// Empty places before the bars, so that a last ending stands under the first.
  int indent = 0;
  /// Set where the key changes inside a section.
  std::optional<music::Key> new_key = {};
};

/// What stands above a section.
struct Heading {
  /// "Verse 2", "Bridge", "Part B". Empty if the song is not divided.
  std::string title;
  /// The section's name and letter, without a count.
  std::string name;
  std::string label;
  /// Its bars in `Sheet::bars`.
  std::size_t first_bar = 0;
  std::size_t end_bar = 0;
  /// Set where they differ from the section before, or at first from the sheet's own.
  std::optional<music::Key> new_key = {};
  std::optional<music::Pulse> new_pulse = {};
};

struct ChartSection {
  Heading heading;
  /// For a section that returns: "as Verse 1", or "as Verse 1 for 6 bars, then". Those bars are
  /// written there, and `lines` has only the ending that differs, if any.
  std::string reference = {};
  std::vector<ChartLine> lines = {};
};

enum class Folding : std::uint8_t {
  None,
  /// Repeats and endings, for a format that must play back from top to bottom.
  Loops,
  /// Those, and a section that returns is only named.
  All,
};

/// Every bar of the sheet is in exactly one `ChartBar::played`. `SheetOptions::unfold` overrides
/// `folding`, and a sheet without a pulse is never folded.
std::vector<ChartSection> chart_of(const Sheet& sheet, Folding folding = Folding::All);

/// The order of the sections in short, such as "Intro", "Verse", "Chorus x2". Empty if the song is
/// not divided.
std::vector<std::string> order_of_sections(const Sheet& sheet);

/// A run of a line's text, and the chord that stands over its first letter.
struct Fragment {
  /// In `Sheet::chords`. The first fragment of a line may have none.
  std::optional<std::size_t> chord;
  /// When the chord is played, or else when the text begins.
  double time = 0;
  /// Empty or blank for a chord that falls between words. A word may go on in the next fragment.
  std::string text;
};

struct SungLine {
  double start = 0;
  double end = 0;
  std::vector<Fragment> fragments;
  /// Which of `Song::lyrics`.
  std::size_t lyric = 0;
};

struct SungSection {
  Heading heading;
  /// In the order of time: words, and bars where nobody sings.
  std::vector<std::variant<SungLine, ChartLine>> rows = {};
};

/// The chords over the words. Empty unless the song has timed lyrics.
std::vector<SungSection> words_of(const Sheet& sheet);

}  // namespace chordcl
