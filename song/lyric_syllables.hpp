#pragma once

#include <string_view>
#include <vector>

#include "chordcl/lyrics.hpp"

namespace chordcl::song {

/// `text` in pieces that are each sung on about one note. Joined, they are `text`. Spelling alone
/// decides: a run of vowels in Latin letters, or one Chinese, Japanese or Korean character.
std::vector<std::string_view> syllables_of(std::string_view text);

struct Syllable {
  double start = 0;
  double end = 0;
  std::string_view text;
};

/// The syllables of a timed line, which must outlive them. Those without a time of their own are
/// spread evenly. The line ends by `next_line`, and a beat lasts `beat` seconds.
std::vector<Syllable> timed_syllables(const LyricLine& line, double next_line, double beat);

}  // namespace chordcl::song
