#include "formats/lab_names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "chordcl/music/display.hpp"
#include "chordcl/music/spelling.hpp"
#include "chordcl/text.hpp"

namespace chordcl::formats {
namespace {

struct ShownName {
  music::Symbol symbol;
  bool numeral = false;
  /// The semitones up to its label, if that is all that they differ by.
  std::optional<int> offset = {};
};
using ShownNames = std::vector<std::optional<ShownName>>;

/// Numerals are read on C.
ShownNames shown_names(const Corrections& read, std::span<const std::string_view> texts,
                       music::Mode mode) {
  ShownNames names(texts.size());
  for (std::size_t row = 0; row < texts.size(); ++row) {
    if (texts[row].empty()) continue;
    try {
      ShownName name{music::parse_symbol(texts[row], music::Key{0, mode})};
      const music::Chord& shown = name.symbol.chord;
      const music::Chord& label = read.labels[row].label.chord;
      name.numeral = music::parse_chord(texts[row], music::Key{1, mode}) != shown;
      const int offset = music::pitch_class(label.root - shown.root);
      if (!label.is_none() && music::transposed(shown, offset) == label) name.offset = offset;
      names[row] = name;
    } catch (const std::invalid_argument&) {
      continue;
    }
  }
  return names;
}

/// The offset that most names of that kind have, and how many have it.
std::pair<int, int> usual_offset(const ShownNames& names, bool numerals) {
  std::array<int, music::kPitchClasses> votes{};
  for (const auto& name : names) {
    if (name && name->numeral == numerals && name->offset) ++votes.at(*name->offset);
  }
  const auto most = std::ranges::max_element(votes);
  return {static_cast<int>(most - votes.begin()), *most};
}

/// Numerals count from another tonic after a change of key, so their neighbours decide.
int offset_of_numeral(const ShownNames& names, std::size_t row, int usual) {
  const auto offset_at = [&](std::size_t at) {
    return at < names.size() && names[at] && names[at]->numeral ? names[at]->offset : std::nullopt;
  };
  const std::optional own = offset_at(row);
  if (own && (own == usual || own == offset_at(row - 1) || own == offset_at(row + 1))) return *own;
  return offset_at(row - 1).value_or(usual);
}

}  // namespace

void compare_names(Corrections& read, std::span<const std::string_view> texts) {
  // Roman numerals count in the key's own scale.
  const std::array readings{shown_names(read, texts, music::Mode::Major),
                            shown_names(read, texts, music::Mode::Minor)};
  const ShownNames& names = readings.at(
      usual_offset(readings[1], true).second > usual_offset(readings[0], true).second ? 1 : 0);
  const int tonic = usual_offset(names, true).first;
  const auto [fret, shapes] = usual_offset(names, false);
  const auto sounds = [](const WrittenChord& written) { return !written.label.chord.is_none(); };
  const int capo =
      shapes > 1 && 2L * shapes > std::ranges::count_if(read.labels, sounds) ? fret : 0;

  for (std::size_t row = 0; row < texts.size(); ++row) {
    WrittenChord& written = read.labels[row];
    if (texts[row].empty()) continue;
    if (!names[row]) {
      read.warnings.push_back(fmt::format(
          "line {} of the chords: the name \"{:.40}\" is not a chord, so the label counts",
          written.line, printable(texts[row])));
      continue;
    }
    music::Symbol name = names[row]->symbol;
    const int offset = names[row]->numeral ? offset_of_numeral(names, row, tonic) : capo;
    name.chord = music::transposed(name.chord, offset);
    if (offset != 0 && !name.chord.is_none())
      name.root_fifths = music::spell_root(name.chord).fifths;
    if (name.chord == written.label.chord) {
      written.label.doubtful |= name.doubtful;
    } else {
      written.name = name;
      written.confidence.reset();
    }
  }
}

}  // namespace chordcl::formats
