#include "chordcl/music/display.hpp"

#include <algorithm>
#include <functional>

namespace chordcl::music {
namespace {

/// Adds `share` of a candidate's confidence to `timed`'s own, or to that of an alternative.
void add_reading(TimedChord& timed, const Candidate& reading, double share) {
  const double confidence = share * reading.confidence;
  if (reading.chord == timed.chord) {
    timed.confidence = std::min(1.0, timed.confidence + confidence);
  } else if (auto same = std::ranges::find(timed.alternatives, reading.chord, &Candidate::chord);
             same != timed.alternatives.end()) {
    same->confidence += confidence;
  } else {
    timed.alternatives.push_back({reading.chord, confidence});
  }
}

/// One chord for a run of heard ones that sound alike, with readings weighted by their time.
TimedChord merged(std::span<const TimedChord> run, const Display& display) {
  TimedChord whole{run.front().start, run.back().end, sounding(run.front().chord, display), 0};
  const double seconds = whole.end - whole.start;
  for (const auto& part : run) {
    const double share = seconds > 0 ? (part.end - part.start) / seconds : 1;
    add_reading(whole, {whole.chord, part.confidence}, share);
    for (const auto& other : part.alternatives) {
      add_reading(whole, {sounding(other.chord, display), other.confidence}, share);
    }
  }
  std::ranges::sort(whole.alternatives, std::greater{}, &Candidate::confidence);
  return whole;
}

}  // namespace

Chord transposed(Chord chord, int semitones) {
  if (!chord.is_none()) chord.root = pitch_class(chord.root + pitch_class(semitones));
  return chord;
}

std::optional<Key> transposed(std::optional<Key> key, int semitones) {
  if (key) key->tonic = pitch_class(key->tonic + pitch_class(semitones));
  return key;
}

Chord sounding(const Chord& heard, const Display& display) {
  return transposed(display.simplify ? Chord{heard.root, triad(heard.quality)} : heard,
                    display.transpose);
}

std::vector<TimedChord> sounding(std::span<const TimedChord> heard, const Display& display) {
  std::vector<TimedChord> chords;
  for (auto first = heard.begin(); first != heard.end();) {
    const Chord chord = sounding(first->chord, display);
    const auto last = std::find_if(first, heard.end(), [&](const TimedChord& next) {
      return sounding(next.chord, display) != chord;
    });
    chords.push_back(merged({first, last}, display));
    first = last;
  }
  return chords;
}

std::string shown_name(const Chord& chord, std::optional<Key> key, const Display& display) {
  return chord_name(transposed(chord, -display.capo), transposed(key, -display.capo),
                    display.notation);
}

}  // namespace chordcl::music
