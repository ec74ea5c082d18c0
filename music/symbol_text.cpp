#include "music/symbol_text.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace chordcl::music {
namespace {

constexpr auto kPlainSigns = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"♯", "#"},     {"♭", "b"},      {"ᵇ", "b"},      {"𝄪", "##"},     {"𝄫", "bb"},
    {"Δ", "^"},     {"∆", "^"},      {"△", "^"},      {"▵", "^"},      {"°", "o"},
    {"º", "o"},     {"˚", "o"},      {"ᵒ", "o"},      {"○", "o"},      {"ø", "h"},
    {"Ø", "h"},     {"∅", "h"},      {"⌀", "h"},      {"−", "-"},      {"–", "-"},
    {"—", "-"},     {"‐", "-"},      {"‑", "-"},      {"⁻", "-"},      {"⁺", "+"},
    {"⁄", "/"},     {"∕", "/"},      {"⁽", "("},      {"⁾", ")"},      {"⁰", "o"},
    {"¹", "1"},     {"²", "2"},      {"³", "3"},      {"⁴", "4"},      {"⁵", "5"},
    {"⁶", "6"},     {"⁷", "7"},      {"⁹", "9"},      {"₆", "6"},      {"₇", "7"},
    {"₉", "9"},     {"₂", "2"},      {"₄", "4"},      {"₅", "5"},      {"ᵐ", "m"},
    {"ᴹ", "M"},     {"ᵃ", "a"},      {"ʲ", "j"},      {"ˢ", "s"},      {"ᵘ", "u"},
    {"ᵈ", "d"},     {"ⁱ", "i"},      {"ⁿ", "n"},      {"ᵍ", "g"},      {"\u3000", " "},
    {"(?)", "?"},   {"\u00a0", " "}, {"\u2009", " "}, {"\u202f", " "}, {"\u200b", ""},
    {"\ufe0e", ""}, {"\ufe0f", ""},
});

}  // namespace

std::string plain_signs(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    // The wide letters of East Asian keyboards are ASCII's, in the same order.
    if (text.size() >= 3 && text >= "！" && text.substr(0, 3) <= "～") {
      plain += static_cast<char>(((text[1] & 1) << 6 | (text[2] & 0x3F)) + ' ');
      text.remove_prefix(3);
      continue;
    }
    const auto sign = std::ranges::find_if(
        kPlainSigns, [&](const auto& pair) { return text.starts_with(pair.first); });
    const bool found = sign != kPlainSigns.end();
    plain += found ? sign->second : text.substr(0, 1);
    text.remove_prefix(found ? sign->first.size() : 1);
  }
  plain.erase(plain.find_last_not_of(" \t") + 1);
  return plain.erase(0, plain.find_first_not_of(" \t"));
}

bool take(std::string_view& text, std::initializer_list<std::string_view> words) {
  for (const std::string_view word : words) {
    if (!text.starts_with(word)) continue;
    text.remove_prefix(word.size());
    return true;
  }
  return false;
}

int take_accidentals(std::string_view& text) {
  int semitones = 0;
  if (take(text, {"♮"})) return 0;
  while (text.starts_with('#') || text.starts_with('b')) {
    semitones += text.front() == '#' ? 1 : -1;
    text.remove_prefix(1);
  }
  return semitones % kPitchClasses;
}

std::optional<int> take_note(std::string_view& text) {
  const std::size_t place = std::string_view("FCGDAEB").find(text.substr(0, 1));
  if (text.empty() || place == std::string_view::npos) return std::nullopt;
  text.remove_prefix(1);
  return static_cast<int>(place) - 1 + 7 * take_accidentals(text);
}

std::optional<Degree> take_degree(std::string_view& text) {
  std::string_view rest = text;
  const int alter = take_accidentals(rest);
  for (int number = 13; number >= 1; --number) {
    if (!take(rest, {std::to_string(number)})) continue;
    text = rest;
    return Degree{number, alter};
  }
  return std::nullopt;
}

Degree expect_degree(std::string_view& text) {
  if (const std::optional degree = take_degree(text)) return *degree;
  throw std::invalid_argument("expected a degree from 1 to 13");
}

}  // namespace chordcl::music
