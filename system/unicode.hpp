#pragma once

#include <string_view>
#include <vector>

namespace chordcl::system {

/// What a reader takes for one character: a letter with its accents, or an emoji with its parts.
struct Character {
  /// Its first code point.
  char32_t code = 0;
  std::string_view bytes;
};

/// Splits UTF-8.
std::vector<Character> characters_of(std::string_view text);

}  // namespace chordcl::system
