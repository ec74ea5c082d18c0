#pragma once

#include "song/form/piece.hpp"

namespace chordcl::form {

/// What the network is told, a row a bar. A change here needs new weights.
struct Cues {
  static constexpr int kLinksEachWay = 3;

  Matrix values;
  /// The bars where the music from this bar on is heard again, then those where the music up to it
  /// is; and how much each counts. Through them a boundary is judged in all its repeats at once.
  Matrix links;
  Matrix link_weights;
};

Cues cues_of(const Piece& piece);

}  // namespace chordcl::form
