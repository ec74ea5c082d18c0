#pragma once

#include <string>

namespace chordcl {

/// A recording as a browser plays it.
struct Sound {
  /// Such as "audio/mpeg".
  std::string media_type;
  std::string bytes;
};

}  // namespace chordcl
