#include "chordcl/music/fingering.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <limits>
#include <optional>

#include "music/familiar_shapes.hpp"

namespace chordcl::music {
namespace {

constexpr std::array kGuitarStrings{40, 45, 50, 55, 59, 64};
constexpr std::array kUkuleleStrings{67, 60, 64, 69};
constexpr int kFingers = 4;
/// Frets that a hand covers.
constexpr int kReach = 4;
constexpr int kHighestPosition = 12;
constexpr int kMuted = Fingering::kMuted;

constexpr int kFifth = 7;

/// The notes that players sound. An eleventh clashes with a major third, so one of them goes.
std::vector<int> voiced_intervals(Quality quality) {
  const Intervals all = intervals(quality);
  std::vector<int> voiced(all.begin(), all.end());
  if (quality == Quality::Dom11) std::erase(voiced, 4);
  // The name of a 13 does not ask for its eleventh, as that of a 7(11,13) does.
  const bool has_ninth =
      std::ranges::any_of(voiced, [](int step) { return step > 12 && step < 16; });
  if (has_ninth && std::ranges::count(voiced, 4) > 0 && voiced.back() == 21) std::erase(voiced, 17);
  return voiced;
}

/// The notes without which it would be another chord: not the fifth of a chord of four or more
/// notes, nor the ninth under a higher extension. Those that say most come first.
std::vector<int> essential_intervals(const Chord& chord) {
  std::vector<int> essential = voiced_intervals(chord.quality);
  if (pitch_classes(chord).count() > 3) std::erase(essential, kFifth);
  if (!essential.empty() && essential.back() > 15) std::erase(essential, 14);
  // The third and the seventh, then the colours from the top down, and last the root.
  std::ranges::sort(essential, std::greater{}, [](int interval) {
    const bool guides = interval == 3 || interval == 4 || interval == 10 || interval == 11;
    return guides ? 100 - interval : interval;
  });
  return essential;
}

PitchSet pitches_of(const Chord& chord, const std::vector<int>& above_root) {
  PitchSet pitches;
  for (const int interval : above_root) pitches.set(pitch_class(chord.root + interval));
  return pitches;
}

/// A shape's strings that fingers press, from the lowest fret and then from the left.
std::vector<int> pressed_strings(const std::vector<int>& frets) {
  std::vector<int> strings;
  for (int string = 0; string < std::ssize(frets); ++string) {
    if (frets[string] > 0) strings.push_back(string);
  }
  std::ranges::stable_sort(strings, {}, [&](int string) { return frets[string]; });
  return strings;
}

/// Puts fingers on `frets` in order, or gives nothing if a hand cannot. With `barre`, the index
/// finger takes every string at the lowest fret.
std::optional<Fingering> place_fingers(const std::vector<int>& frets, bool barre) {
  Fingering shape{frets, std::vector<int>(frets.size())};
  std::vector<int> strings = pressed_strings(frets);
  if (strings.empty()) return shape;
  const int lowest = frets[strings.front()];

  int finger = 0;
  if (barre) {
    auto covered = std::span(frets).subspan(strings.front());
    while (covered.back() == kMuted) covered = covered.first(covered.size() - 1);
    if (std::ranges::count(covered, lowest) < 2 || std::ranges::min(covered) < lowest) return {};
    for (const int string : strings) shape.fingers[string] = frets[string] == lowest ? 1 : 0;
    std::erase_if(strings, [&](int string) { return frets[string] == lowest; });
    finger = 1;
  }
  int remaining = static_cast<int>(strings.size());
  if (finger + remaining > kFingers) return {};

  // One finger a fret, as long as enough fingers remain for the other strings.
  for (const int string : strings) {
    finger = std::clamp(frets[string] - lowest + 1, finger + 1, kFingers - --remaining);
    shape.fingers[string] = finger;
  }
  return shape;
}

class ShapeSearch {
 public:
  /// A `sparse` shape may leave any strings silent.
  ShapeSearch(const Chord& chord, Fretted instrument, const std::vector<int>& needed, bool sparse)
      : guitar_(instrument == Fretted::Guitar),
        sparse_(sparse),
        chord_(chord),
        notes_(pitches_of(chord, voiced_intervals(chord.quality)) |
               pitches_of(chord, {chord.bass})),
        needed_(pitches_of(chord, needed)),
        strings_(open_strings(instrument)) {}

  Fingering run() {
    if (needed_.count() > strings_.size()) return {};
    for (position_ = 1; position_ <= kHighestPosition; ++position_) choose_next_string();
    return best_;
  }

 private:
  // NOLINTNEXTLINE(misc-no-recursion): as deep as there are strings.
  void choose_next_string() {
    if (frets_.size() == strings_.size()) return consider();
    const bool is_bass = guitar_ && std::ranges::count(frets_, kMuted) == std::ssize(frets_);
    for (int fret = guitar_ || sparse_ ? kMuted : 0; fret < position_ + kReach;
         fret = fret == 0 ? position_ : fret + 1) {
      const int pitch = pitch_class(strings_[frets_.size()] + fret);
      const bool fits = is_bass ? pitch == pitch_class(chord_.root + chord_.bass) : notes_[pitch];
      if (fret != kMuted && !fits) continue;
      frets_.push_back(fret);
      choose_next_string();
      frets_.pop_back();
    }
  }

  void consider() {
    const auto cost = sound_cost();
    if (!cost || *cost >= best_cost_) return;
    for (const bool barre : {false, true}) {
      auto shape = place_fingers(frets_, barre);
      if (!shape || *cost + shape->effort() >= best_cost_) continue;
      best_ = *shape;
      best_cost_ = *cost + shape->effort();
    }
  }

  /// What the choice of strings and notes costs, or nothing if it does not sound the chord.
  [[nodiscard]] std::optional<double> sound_cost() const {
    const auto sounds = [](int fret) { return fret != kMuted; };
    const int fewest_strings = sparse_ ? 1 : chord_.quality == Quality::Power ? 3 : 4;
    if (std::ranges::count_if(frets_, sounds) < fewest_strings) return {};
    const auto first = std::ranges::find_if(frets_, sounds) - frets_.begin();
    const int highest = std::ranges::max(frets_);
    const int bass = strings_[first] + frets_[first];

    PitchSet sounded;
    // A ukulele's frets are close: a stretch is better than a climb up the neck.
    double cost = guitar_ ? 0 : highest;
    for (std::ptrdiff_t string = 0; string < std::ssize(frets_); ++string) {
      const int fret = frets_[string];
      if (fret == kMuted) {
        const bool inner = string > first && string + 1 < std::ssize(frets_);
        cost += string < first ? (string == 0 ? 0.7 : 2) : inner ? 4.5 : 2.6;
        continue;
      }
      if (guitar_ && strings_[string] + fret < bass) return {};
      sounded.set(pitch_class(strings_[string] + fret));
      // Open strings against a hand high on the neck are not the shapes that players know.
      if (fret == 0 && highest > 3) cost += 1.3 * (highest - 3);
    }
    if ((needed_ & ~sounded).any()) return {};
    return cost + (sounded == notes_ ? 0 : guitar_ ? 1.2 : 4);
  }

  bool guitar_;
  bool sparse_;
  Chord chord_;
  PitchSet notes_;
  PitchSet needed_;
  std::span<const int> strings_;
  int position_ = 1;
  std::vector<int> frets_;
  Fingering best_;
  double best_cost_ = std::numeric_limits<double>::infinity();
};

}  // namespace

double Fingering::effort() const {
  const std::vector<int> strings = pressed_strings(frets);
  if (strings.empty()) return 0;
  const int lowest = frets[strings.front()];
  const int span = frets[strings.back()] - lowest;
  double effort = 0.45 * lowest + (span >= kReach - 1 ? 3 : 0.3 * span);

  for (int finger = 1; finger <= kFingers; ++finger) {
    const auto first = std::ranges::find(fingers, finger);
    if (first == fingers.end()) continue;
    const auto width = std::find(fingers.rbegin(), fingers.rend(), finger).base() - first;
    effort += width > 4 ? 4.5 : 0.4 + 0.4 * static_cast<double>(width);
  }
  // Neighbouring fingers do not like to skip a fret.
  for (std::size_t i = 1; i < strings.size(); ++i) {
    const int frets_apart = frets[strings[i]] - frets[strings[i - 1]];
    if (frets_apart > std::max(1, fingers[strings[i]] - fingers[strings[i - 1]])) effort += 1.5;
  }
  return effort;
}

int Fingering::diagram_fret() const {
  return std::ranges::max(frets) <= kReach ? 1 : frets[pressed_strings(frets).front()];
}

std::span<const int> open_strings(Fretted instrument) {
  if (instrument == Fretted::Guitar) return kGuitarStrings;
  return kUkuleleStrings;
}

Fingering fingering(const Chord& chord, Fretted instrument) {
  const Chord played{chord.root, chord.quality, instrument == Fretted::Guitar ? chord.bass : 0};
  if (const auto familiar = familiar_shape(played, instrument)) return *familiar;
  const Chord plain{chord.root, chord.quality};
  const bool sparse = pitch_classes(plain).count() <= 3;
  Fingering found = ShapeSearch(played, instrument, essential_intervals(played), false).run();
  for (std::vector<int> needed = essential_intervals(plain); found.frets.empty();) {
    found = ShapeSearch(plain, instrument, needed, false).run();
    if (found.frets.empty() && (sparse || needed.empty())) {
      found = ShapeSearch(plain, instrument, needed, true).run();
    }
    if (!needed.empty()) needed.pop_back();
  }
  // Ukulele players leave out the root of a big chord before they go high up the short neck.
  constexpr int kHighOnUkulele = 7;
  if (instrument == Fretted::Ukulele && pitch_classes(plain).count() > 4 &&
      std::ranges::max(found.frets) > kHighOnUkulele) {
    std::vector<int> needed = essential_intervals(plain);
    std::erase(needed, 0);
    Fingering rootless = ShapeSearch(plain, instrument, needed, false).run();
    if (!rootless.frets.empty()) return rootless;
  }
  return found;
}

std::vector<int> piano_voicing(const Chord& chord) {
  if (chord.is_none()) return {};
  // Each hand stays within one octave, so that the voices move by small steps.
  constexpr int kLeftHand = 43;   // G2
  constexpr int kRightHand = 57;  // A3
  std::vector<int> notes{kLeftHand + pitch_class(chord.root + chord.bass - kLeftHand)};
  PitchSet right_hand = pitches_of(chord, voiced_intervals(chord.quality));
  if (right_hand.count() > 4) right_hand.reset(pitch_class(notes.front()));
  // A colour that rubs against a neighbour by a semitone goes to the other end of the hand.
  int lowest = kRightHand;
  for (int note = kRightHand - 2; note < kRightHand + 10 && chord.quality >= Quality::Power;
       ++note) {
    if (right_hand[pitch_class(note)] && right_hand[pitch_class(note - 1)]) lowest = note;
  }
  for (int note = lowest; note < lowest + kPitchClasses; ++note) {
    if (right_hand[pitch_class(note)]) notes.push_back(note);
  }
  return notes;
}

}  // namespace chordcl::music
