#include "chordcl/music/bars.hpp"
#include "song/beat_network.hpp"
#include "song/beat_tracker.hpp"
#include "song/evidence.hpp"
#include "song/interpret.hpp"

namespace chordcl::song {

void find_rhythm(Song& song) {
  const music::RhythmHints& hints = song.options.rhythm;
  if (song.evidence && song.evidence->onsets.frames() > 0) {
    const music::Onsets& onsets = song.evidence->onsets;
    song.rhythm = music::track_rhythm(onsets, song.chords, hints);
    if (!song.options.probabilities) return;
    song.frames.beat.clear();
    song.frames.downbeat.clear();
    for (const auto& frame : music::beat_evidence(onsets, song.chords, 0, onsets.frames())) {
      song.frames.beat.push_back(frame.beat);
      song.frames.downbeat.push_back(frame.downbeat);
    }
  } else if (hints.tempo) {
    song.rhythm = music::strict_rhythm(song.chords, *hints.tempo,
                                       hints.metre.value_or(music::Metre::FourFour));
  }
}

}  // namespace chordcl::song
