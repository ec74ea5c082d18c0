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

/// One chord for a run of equal ones, with readings weighted by their time.
TimedChord merged(std::span<const TimedChord> run) {
  TimedChord whole{run.front().start, run.back().end, run.front().chord, 0};
  const double seconds = whole.end - whole.start;
  for (const auto& part : run) {
    const double share = seconds > 0 ? (part.end - part.start) / seconds : 1;
    add_reading(whole, {whole.chord, part.confidence}, share);
    for (const auto& other : part.alternatives) add_reading(whole, other, share);
    whole.triad_confidence += share * part.triad_confidence;
  }
  whole.triad_confidence = std::clamp(whole.triad_confidence, whole.confidence, 1.0);
  std::ranges::sort(whole.alternatives, std::greater{}, &Candidate::confidence);
  return whole;
}

/// The major or minor triad that the key has on a root.
Quality implied_triad(int root, std::optional<Key> key) {
  const PitchSet scale = key ? scale_of(*key) : PitchSet{};
  const bool minor = scale[pitch_class(root + 3)] && !scale[pitch_class(root + 4)];
  // A root from outside the key is mostly that of a borrowed major chord.
  return minor && scale[root] ? Quality::Min : Quality::Maj;
}

Chord simplified(const Chord& chord, std::optional<Key> key) {
  if (chord.is_none()) return chord;
  const Quality quality = triad(chord.quality);
  return {chord.root, quality == Quality::Power ? implied_triad(chord.root, key) : quality};
}

}  // namespace

Chord in_vocabulary(const Chord& chord, Vocabulary vocabulary, std::optional<Key> key) {
  if (vocabulary == Vocabulary::Full || chord.is_none()) return chord;
  using enum Quality;
  const Quality plain = triad(chord.quality);
  const Quality tetrad = core(chord.quality);
  Quality kept = plain == Min || plain == Dim ? Min : Maj;
  if (plain == Power || plain == Sus2 || plain == Sus4) kept = implied_triad(chord.root, key);
  if (vocabulary == Vocabulary::Sevenths && (tetrad == Dom7 || tetrad == Maj7 || tetrad == Min7)) {
    kept = tetrad;
  }
  if (vocabulary == Vocabulary::Sevenths && tetrad == HalfDim7) kept = Min7;
  return {chord.root, kept};
}

Chord transposed(Chord chord, int semitones) {
  if (!chord.is_none()) chord.root = pitch_class(chord.root + pitch_class(semitones));
  return chord;
}

std::optional<Key> transposed(std::optional<Key> key, int semitones) {
  if (key) key->tonic = pitch_class(key->tonic + pitch_class(semitones));
  return key;
}

Chord sounding(const Chord& heard, const Display& display, std::optional<Key> key) {
  return transposed(display.simplify ? simplified(heard, key) : heard, display.transpose);
}

std::vector<TimedChord> sounding(std::span<const TimedChord> heard, const Display& display,
                                 std::span<const TimedKey> keys) {
  std::vector<TimedChord> parts(heard.begin(), heard.end());
  for (TimedChord& part : parts) {
    const std::optional key = key_at(keys, (part.start + part.end) / 2);
    part.chord = sounding(part.chord, display, key);
    for (Candidate& other : part.alternatives) other.chord = sounding(other.chord, display, key);
  }
  std::vector<TimedChord> chords;
  for (auto first = parts.begin(); first != parts.end();) {
    const auto last = std::find_if(
        first, parts.end(), [&](const TimedChord& next) { return next.chord != first->chord; });
    chords.push_back(merged({first, last}));
    first = last;
  }
  return chords;
}

std::string shown_name(const Chord& chord, std::optional<Key> key, const Display& display) {
  return chord_name(transposed(chord, -display.capo), transposed(key, -display.capo),
                    display.notation);
}

}  // namespace chordcl::music
