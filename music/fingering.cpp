#include "music/fingering.hpp"

#include <algorithm>
#include <array>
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
    const auto covered = std::span(frets).subspan(strings.front());
    if (std::ranges::count(covered, lowest) < 2 || std::ranges::count(covered, 0) > 0) return {};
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
  ShapeSearch(const Chord& chord, Fretted instrument)
      : guitar_(instrument == Fretted::Guitar),
        chord_(chord),
        notes_(pitch_classes(chord_)),
        needed_(notes_),
        strings_(open_strings(instrument)) {
    constexpr int kFifth = 7;
    if (notes_.count() > 3 && chord_.bass != kFifth)
      needed_.reset(pitch_class(chord.root + kFifth));
  }

  Fingering run() {
    for (position_ = 1; position_ <= kHighestPosition; ++position_) choose_next_string();
    return best_;
  }

 private:
  // NOLINTNEXTLINE(misc-no-recursion): as deep as there are strings.
  void choose_next_string() {
    if (frets_.size() == strings_.size()) return consider();
    const bool is_bass = guitar_ && std::ranges::count(frets_, kMuted) == std::ssize(frets_);
    for (int fret = guitar_ ? kMuted : 0; fret < position_ + kReach;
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
    if (std::ranges::count_if(frets_, sounds) < 4) return {};
    const auto first = std::ranges::find_if(frets_, sounds) - frets_.begin();
    const int highest = std::ranges::max(frets_);
    const int bass = strings_[first] + frets_[first];

    PitchSet sounded;
    double cost = 0;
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
  const auto familiar = familiar_shape(played, instrument);
  return familiar ? *familiar : ShapeSearch(played, instrument).run();
}

std::vector<int> piano_voicing(const Chord& chord) {
  if (chord.is_none()) return {};
  // Each hand stays within one octave, so that the voices move by small steps.
  constexpr int kLeftHand = 43;   // G2
  constexpr int kRightHand = 57;  // A3
  std::vector<int> notes{kLeftHand + pitch_class(chord.root + chord.bass - kLeftHand)};
  for (const int interval : intervals(chord.quality)) {
    notes.push_back(kRightHand + pitch_class(chord.root + interval - kRightHand));
  }
  std::ranges::sort(notes);
  return notes;
}

}  // namespace chordcl::music
