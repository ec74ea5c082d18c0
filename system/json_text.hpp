#pragma once

#include <string>
#include <string_view>

#include "chordcl/errors.hpp"

namespace chordcl {

/// Parses with nlohmann's `Json`. Throws `FormatError` with the line and the cause.
template <typename Json>
Json parse_json(std::string_view text) {
  // Copying a value recurses through its depth. A parser's callback could count it, but takes
  // quadratic time over long lists.
  int depth = 0;
  bool quoted = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (letter == '\\') ++at;
    if (letter == '"') quoted = !quoted;
    if (!quoted && (letter == ']' || letter == '}')) --depth;
    if (!quoted && (letter == '[' || letter == '{') && ++depth > 32)
      throw FormatError("not JSON that can be read: it nests more than 32 deep");
  }
  try {
    return Json::parse(text);
  } catch (const typename Json::exception& error) {
    const std::string cause = error.what();
    throw FormatError("not valid JSON: " + cause.substr(cause.find("] ") + 2, 200));
  }
}

}  // namespace chordcl
