#pragma once

#include <string>

namespace chordcl {

/// What a recording says of itself, in UTF-8. Each is empty when absent.
struct Tags {
  std::string title;
  std::string artist;
  /// Plain words or LRC, as the file holds them. ID3's synchronised lyrics become LRC.
  std::string lyrics;
};

}  // namespace chordcl
