#include "song/lyric_syllables.hpp"

#include <algorithm>

#include "system/unicode.hpp"

namespace chordcl::song {
namespace {

using system::Character;

bool is_vowel(char32_t letter) {
  constexpr std::u32string_view kVowels =
      U"aeiouyAEIOUYàáâãäåæèéêëìíîïòóôõöøùúûüýÿœÀÁÂÃÄÅÆÈÉÊËÌÍÎÏÒÓÔÕÖØÙÚÛÜāăąēėęěīőōūůűı"
      U"аеёиоуыэюяіїєАЕЁИОУЫЭЮЯαεηιουωάέήίόύώ";
  return kVowels.find(letter) != kVowels.npos;
}

bool is_letter(char32_t letter) {
  return ((letter | 0x20) >= 'a' && (letter | 0x20) <= 'z') || (letter >= 0xC0 && letter < 0x2000);
}

/// Kana, ideographs and Hangul.
bool is_syllabic(char32_t letter) {
  return (letter >= 0x3040 && letter <= 0x9FFF) || (letter >= 0xAC00 && letter <= 0xD7A3);
}

/// Whether a syllable begins at `at`, given that the one before already has its vowel.
bool begins_syllable(const std::vector<Character>& letters, std::size_t at) {
  const auto code = [&](std::size_t index) {
    return index < letters.size() ? letters[index].code : U' ';
  };
  if (!is_letter(code(at)) || is_vowel(code(at))) return false;
  // "th", "ch" and "br" stay together.
  const auto is_pair = [&](std::size_t first) {
    const char32_t second = code(first + 1);
    return is_letter(code(first)) && !is_vowel(code(first)) && code(first) != second &&
           (second == 'h' || ((second == 'r' || second == 'l') &&
                              std::u32string_view(U"bcdfgpt").find(code(first)) < 7));
  };
  if (is_pair(at - 1)) return false;
  const std::size_t vowel = at + (is_pair(at) ? 2 : 1);
  // A last "e", "es" or "ed" is mostly silent.
  const std::size_t after = vowel + (code(vowel + 1) == 's' || code(vowel + 1) == 'd' ? 2 : 1);
  return is_vowel(code(vowel)) && (letters[vowel].bytes != "e" || is_letter(code(after)));
}

void spread(std::string_view text, double start, double end, double last_weight,
            std::vector<Syllable>& syllables) {
  const std::vector<std::string_view> pieces = syllables_of(text);
  const double step = (end - start) / (static_cast<double>(pieces.size()) - 1 + last_weight);
  for (const std::string_view& piece : pieces) {
    syllables.push_back({start, &piece == &pieces.back() ? end : start + step, piece});
    start += step;
  }
}

}  // namespace

std::vector<std::string_view> syllables_of(std::string_view text) {
  const std::vector<Character> letters = system::characters_of(text);
  std::vector<std::string_view> syllables;
  const char* first = text.data();
  bool voiced = false;
  for (std::size_t at = 0; at < letters.size(); ++at) {
    const char32_t letter = letters[at].code;
    const bool begins_word = at > 0 && letters[at - 1].code == ' ' && letter != ' ';
    if (begins_word || (voiced && (is_syllabic(letter) || begins_syllable(letters, at)))) {
      syllables.emplace_back(first, letters[at].bytes.data());
      first = letters[at].bytes.data();
      voiced = false;
    }
    voiced = voiced || is_vowel(letter) || is_syllabic(letter);
  }
  if (!text.empty()) syllables.emplace_back(first, text.data() + text.size());
  return syllables;
}

std::vector<Syllable> timed_syllables(const LyricLine& line, double next_line, double beat) {
  // A line's last syllable is held, and where no end is given the singer breathes before the next.
  constexpr double kHeld = 2;
  constexpr double kSungShare = 0.88;
  std::vector<Syllable> syllables;
  const double start = line.start.value();
  if (line.words.empty()) {
    const double longest = (static_cast<double>(syllables_of(line.text).size()) + kHeld) * beat;
    const double end = line.end ? std::min(*line.end, start + 2 * longest)
                                : start + std::min(kSungShare * (next_line - start), longest);
    spread(line.text, start, std::clamp(end, start, next_line), kHeld, syllables);
  }
  for (const TimedWord& word : line.words) {
    const bool is_last = &word == &line.words.back();
    const double next = is_last ? next_line : (&word + 1)->start;
    const double end =
        word.end.value_or(is_last ? line.end.value_or(word.start + kHeld * beat) : next);
    spread(word.text, word.start, std::max(word.start, std::min(end, next)), 1, syllables);
  }
  return syllables;
}

}  // namespace chordcl::song
