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
  /// Replaces `display.transpose` with the shortest way to this key. A song in the other mode goes
  /// to the relative key, which has the same signature.
  std::optional<music::Key> to_key = {};
  /// Writes every bar out, without repeats.
  bool unfold = false;
};

/// A song arranged for a player. Every format is written from one.
struct Sheet {
  /// With times and confidences as its JSON has them, so that a saved song gives the same sheet.
  Song song;
  /// With the capo and the transposition that were chosen.
  SheetOptions options;
  /// Chords and keys as they sound: transposed and simplified, whatever the capo.
  std::vector<music::TimedChord> chords;
  std::vector<music::TimedKey> keys;
  std::optional<music::Key> key;
  /// As they are written: bars that repeat each other agree, so a bar's chord may be one that was
  /// heard at another time. Without a rhythm there is a free bar for each chord.
  std::vector<music::Bar> bars;
  /// What a page plays, from `song.start` on. The caller sets it; without it a page is silent.
  Sound sound;

  /// The Harte label of `chord` as it sounds, spelled for the key at `time`.
  [[nodiscard]] std::string label(const music::Chord& chord, double time) const;
  /// The name that the player reads.
  [[nodiscard]] std::string name(const music::Chord& chord, double time) const;

  /// Whether that is a short first bar.
  [[nodiscard]] bool is_pickup(std::size_t bar) const;
  /// As a player counts it: a pickup is 0.
  [[nodiscard]] int bar_number(std::size_t bar) const;
  /// The beats of a bar's time signature: a short first or last bar does not change the metre.
  [[nodiscard]] int written_beats(std::size_t bar) const;
};

/// Throws `Error` for `to_key` if the song's own key is unclear.
Sheet arrange(Song song, SheetOptions options = {});

}  // namespace chordcl
