#include "chordcl/music/symbol.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "music/harte.hpp"
#include "music/numeral.hpp"
#include "music/suffix.hpp"
#include "music/symbol_text.hpp"

namespace chordcl::music {
namespace {

constexpr auto kNoChordWords =
    std::to_array<std::string_view>({"N", "N.C.", "N.C", "NC", "N/C", "n.c.", "nc", "n"});

Degrees take_quality(std::string_view& text) {
  if (!take(text, {":"})) return take_suffix(text);
  if (const std::optional degrees = take_harte_quality(text)) return *degrees;
  // People who edit a file of labels mix the two: "C:m7".
  if (!text.empty() && !text.starts_with('/')) return take_suffix(text);
  throw std::invalid_argument("expected a quality such as maj, min or 7 after the colon");
}

Symbol read_symbol(std::string_view text) {
  if (std::ranges::count(kNoChordWords, text) > 0) return {};
  if (text == "X") return {.chord = {}, .unknown = true};
  const std::optional root = take_note(text);
  if (!root) throw std::invalid_argument("the root must be a capital letter from A to G");
  Chord chord{pitch_class(7 * *root), quality_of(take_quality(text))};
  if (take(text, {"/ ", "/", " / ", " /"})) {
    const std::optional note = take_note(text);
    chord.bass = pitch_class(note ? 7 * (*note - *root) : expect_degree(text).semitones());
  }
  if (!text.empty()) throw std::invalid_argument(fmt::format("unexpected \"{}\"", text));
  return {chord, *root};
}

}  // namespace

Symbol parse_symbol(std::string_view text, std::optional<Key> key) {
  constexpr std::size_t kLongestSymbol = 200;
  if (text.size() > kLongestSymbol) throw std::invalid_argument("the text is too long for a chord");
  std::string plain = plain_signs(text);
  const bool doubtful = plain.ends_with('?');
  plain.erase(plain.find_last_not_of("? ") + 1);
  // ChordPro's brackets, or those of a chord that may be left out.
  if ((plain.starts_with('[') && plain.ends_with(']')) ||
      (plain.starts_with('(') && plain.ends_with(')'))) {
    plain = plain.substr(1, plain.size() - 2);
  }
  try {
    Symbol symbol = read_symbol(key ? in_letters(plain, *key) : plain);
    symbol.doubtful = doubtful;
    return symbol;
  } catch (const std::invalid_argument& error) {
    throw std::invalid_argument(fmt::format("\"{}\" is not a chord: {}", text, error.what()));
  }
}

Chord parse_chord(std::string_view text, std::optional<Key> key) {
  return parse_symbol(text, key).chord;
}

}  // namespace chordcl::music
