#pragma once

#include <cstddef>
#include <map>
#include <utility>

#include "chordcl/music/chord.hpp"
#include "chordcl/song.hpp"

namespace chordcl::live {

/// What the music has done so far, which it is likely to do again.
class Habits {
 public:
  /// Takes the notes of each frame that has a chord.
  void hear(const Chroma& notes);
  /// Takes each change of triad, by the triads' indices.
  void move(std::size_t from, std::size_t to);

  /// Lower if the triad's middle note has been rare, so that a doubtful third follows the key.
  [[nodiscard]] float odds(int root, music::Quality triad) const;
  /// From 1 for a change that has never been made, towards 0 for a frequent one.
  [[nodiscard]] float novelty(std::size_t from, std::size_t to) const;

 private:
  Chroma sounded_{};
  Chroma odds_{1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};
  int frames_since_move_ = 0;
  std::pair<std::size_t, std::size_t> last_move_;
  std::map<std::pair<std::size_t, std::size_t>, int> moves_;
};

}  // namespace chordcl::live
