#include "music/numeral.hpp"

#include "chordcl/music/spelling.hpp"
#include "music/suffix.hpp"
#include "music/symbol_text.hpp"

namespace chordcl::music {
namespace {

struct Numeral {
  Degree degree;
  bool roman = false;
  bool lower_case = false;
};

std::optional<Numeral> take_numeral(std::string_view& text) {
  std::string_view rest = text;
  const int alter = take_accidentals(rest);
  if (alter < -2 || alter > 2) return std::nullopt;
  // Each comes before those that it begins with.
  constexpr auto kSpellings = std::to_array<std::array<std::string_view, 3>>({{"7", "VII", "vii"},
                                                                              {"6", "VI", "vi"},
                                                                              {"5", "V", "v"},
                                                                              {"4", "IV", "iv"},
                                                                              {"3", "III", "iii"},
                                                                              {"2", "II", "ii"},
                                                                              {"1", "I", "i"}});
  for (const auto& [digit, upper, lower] : kSpellings) {
    const bool arabic = take(rest, {digit});
    const bool lower_case = !arabic && take(rest, {lower});
    if (!arabic && !lower_case && !take(rest, {upper})) continue;
    text = rest;
    return Numeral{{digit.front() - '0', alter}, !arabic, lower_case};
  }
  return std::nullopt;
}

Note note_of(Degree degree, Key key, Mode scale) {
  const bool lowered = scale == Mode::Minor && Degree{degree.number}.fifths() >= 3;
  return {spell_tonic(key).fifths + degree.fifths() - (lowered ? 7 : 0)};
}

}  // namespace

std::string in_letters(std::string_view text, Key key) {
  const std::optional root = take_numeral(text);
  if (!root) return std::string(text);
  // Nashville numbers count in the major scale, Roman numerals in the key's own.
  const Mode scale = root->roman ? key.mode : Mode::Major;

  std::string bass;
  if (const std::size_t slash = text.rfind('/'); slash != std::string_view::npos) {
    std::string_view rest = text.substr(slash + 1);
    if (const std::optional below = take_numeral(rest); below && rest.empty() && !below->roman) {
      bass = "/" + note_of(below->degree, key, scale).name();
      text = text.substr(0, slash);
    }
  }
  const bool says_minor = text.starts_with('o') || text.starts_with('h') ||
                          text.starts_with("dim") ||
                          (text.starts_with('m') && !text.starts_with("maj"));
  const std::string ending = (root->lower_case && !says_minor ? "m" : "") + std::string(text);
  std::string_view unread = ending;
  const bool on_leading_note =
      root->degree.number == 7 && triad(quality_of(take_suffix(unread))) == Quality::Dim;
  // The brackets keep the flat of "5b9" away from the root.
  const bool altered = ending.starts_with('b') || ending.starts_with('#');
  return note_of(root->degree, key, on_leading_note ? Mode::Major : scale).name() +
         (altered ? "(" + ending + ")" : ending) + bass;
}

}  // namespace chordcl::music
