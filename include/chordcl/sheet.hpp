#pragma once

#include <optional>
#include <string>
#include <vector>

#include "chordcl/music/bars.hpp"
#include "chordcl/music/display.hpp"
#include "chordcl/song.hpp"
#include "chordcl/sound.hpp"

namespace chordcl {

struct SheetOptions {
  music::Display display = {};
  /// Replaces `display.capo` with the position that has the easiest shapes.
  bool auto_capo = false;
};

/// A song arranged for a player. Every format is written from one.
struct Sheet {
  Song song;
  /// With the capo that was chosen.
  SheetOptions options;
  /// Chords and keys as they sound: transposed and simplified, whatever the capo.
  std::vector<music::TimedChord> chords;
  std::vector<music::TimedKey> keys;
  std::optional<music::Key> key;
  /// Free bars, one for each chord, when the song has no rhythm.
  std::vector<music::Bar> bars;
  /// What a page plays, from `song.start` on. The caller sets it; without it a page is silent.
  Sound sound;

  /// The Harte label of `chord` as it sounds, spelled for the key at `time`.
  [[nodiscard]] std::string label(const music::Chord& chord, double time) const;
  /// The name that the player reads.
  [[nodiscard]] std::string name(const music::Chord& chord, double time) const;
};

Sheet arrange(Song song, const SheetOptions& options = {});

}  // namespace chordcl
