#include "chordcl/music/symbol.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "music/harte.hpp"
#include "music/numeral.hpp"
#include "music/suffix.hpp"
#include "music/symbol_text.hpp"

namespace chordcl::music {
namespace {

constexpr auto kNoChordWords = std::to_array<std::string_view>(
    {"N", "N.C.", "N.C", "NC", "N/C", "N. C.", "n.c.", "n.c", "nc", "n"});

Degrees take_quality(std::string_view& text) {
  if (!take(text, {":"})) return take_suffix(text);
  if (const std::optional degrees = take_harte_quality(text)) return *degrees;
  // People who edit a file of labels mix the two: "C:m7".
  if (!text.empty() && !text.starts_with('/')) return take_suffix(text);
  throw std::invalid_argument("expected a quality such as maj, min or 7 after the colon");
}

/// Song books often write it as a small letter, but "b7" is a degree.
std::optional<int> take_bass_note(std::string_view& text) {
  const bool small = !text.empty() && text[0] >= 'a' && text[0] <= 'g' &&
                     text.find_first_not_of("#b", 1) == text.npos;
  if (!small) return take_note(text);
  std::string capital(std::exchange(text, {}));
  capital[0] = static_cast<char>(capital[0] - 'a' + 'A');
  std::string_view note = capital;
  return take_note(note);
}

const char* fault_of_root(std::string_view text) {
  if (text.starts_with('H')) return "write B for the German H, and Bb for the German B";
  if (in_letters(text, {}) != text) return "a numeral needs --key";
  return "the root must be a capital letter from A to G";
}

Symbol read_symbol(std::string_view text) {
  if (std::ranges::count(kNoChordWords, text) > 0) return {};
  if (text == "X") return {.chord = {}, .unknown = true};
  const std::optional root = take_note(text);
  if (!root) throw std::invalid_argument(fault_of_root(text));
  Chord chord{pitch_class(7 * *root), quality_of(take_quality(text))};
  if (take(text, {"/ ", "/", " / ", " /"})) {
    const std::optional note = take_bass_note(text);
    const std::optional degree = note ? std::nullopt : take_degree(text);
    if (!note && !degree)
      throw std::invalid_argument("expected a note from A to G, or a degree, after the slash");
    chord.bass = pitch_class(note ? 7 * (*note - *root) : degree->semitones());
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
