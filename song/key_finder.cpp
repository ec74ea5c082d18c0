#include "song/key_finder.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numeric>

namespace chordcl::music {
namespace {

constexpr int kKeys = 2 * kPitchClasses;
using KeyScores = std::array<double, kKeys>;

/// The rows of one mode's weights: time on each kind of chord; the first and the last chord, major
/// or minor; then changes of chord, by the thirds of both and the step between their roots.
enum KeyRow : int {
  MajorRow,
  MinorRow,
  DominantRow,
  DiminishedRow,
  OtherRow,
  FirstRow,
  LastRow = FirstRow + 2,
  ChangeRow = LastRow + 2,
  KeyRows = ChangeRow + 4 * kPitchClasses,
};

/// Hundredths of a log-odds. A column is the chord's root, in semitones above the tonic.
constexpr std::array<std::array<std::int16_t, kPitchClasses>, std::size_t{2} * KeyRows> kKeyWeights{
    {
#include "song/key_weights.inc"
    }};

/// Songs repeat themselves, so certainty grows more slowly than their length.
constexpr double kEvidencePower = 0.7;
constexpr std::size_t kFewestChordsForKey = 3;
/// For a key together with its relative or its parallel: songs often move between those.
constexpr double kLeastKeyProbability = 0.45;

/// Neighbouring chords of one root and kind.
struct Harmony {
  double start;
  double seconds;
  int root;
  KeyRow kind;

  [[nodiscard]] int minor() const { return kind == MinorRow || kind == DiminishedRow ? 1 : 0; }
  /// 1 for a usual bar. A long drone says no more than four bars.
  [[nodiscard]] double weight() const { return std::min(seconds, 8.0) / 2; }
};

Key key_of_index(std::ptrdiff_t index) {
  return {static_cast<int>(index % kPitchClasses), static_cast<Mode>(index / kPitchClasses)};
}

int index_of_key(Key key) { return static_cast<int>(key.mode) * kPitchClasses + key.tonic; }

std::ptrdiff_t best_key_index(const KeyScores& scores) {
  return std::ranges::max_element(scores) - scores.begin();
}

KeyRow kind_of(Quality quality) {
  constexpr int kMinorSeventh = 10;
  const Quality base = triad(quality);
  if (base == Quality::Maj) {
    return pitch_classes({0, quality})[kMinorSeventh] ? DominantRow : MajorRow;
  }
  if (base == Quality::Min) return MinorRow;
  return base == Quality::Dim ? DiminishedRow : OtherRow;
}

std::vector<Harmony> harmonies_of(std::span<const TimedChord> chords) {
  std::vector<Harmony> harmonies;
  for (const auto& timed : chords) {
    if (timed.chord.is_none()) continue;
    const KeyRow kind = kind_of(timed.chord.quality);
    if (harmonies.empty() || harmonies.back().root != timed.chord.root ||
        harmonies.back().kind != kind) {
      harmonies.push_back({timed.start, 0, timed.chord.root, kind});
    }
    harmonies.back().seconds += timed.end - timed.start;
  }
  return harmonies;
}

void add_row(KeyScores& scores, int row, int root, double amount) {
  for (int index = 0; index < kKeys; ++index) {
    const Key key = key_of_index(index);
    const auto& weights = kKeyWeights.at(static_cast<int>(key.mode) * KeyRows + row);
    scores.at(index) += amount * weights.at(pitch_class(root - key.tonic)) / 100;
  }
}

/// Adds what harmony `i`, and the change into it, say of each key.
void add_evidence(KeyScores& scores, std::span<const Harmony> harmonies, std::size_t i,
                  double scale) {
  const Harmony& now = harmonies[i];
  add_row(scores, now.kind, now.root, scale * now.weight());
  if (i == 0) return;
  const Harmony& before = harmonies[i - 1];
  const int thirds = 2 * before.minor() + now.minor();
  add_row(scores, ChangeRow + thirds * kPitchClasses + pitch_class(now.root - before.root),
          now.root, scale);
}

double total_weight(std::span<const Harmony> harmonies) {
  double weight = 0;
  for (const auto& harmony : harmonies) weight += harmony.weight();
  return weight;
}

/// The index at which each section in one key begins, then the end: Viterbi's path.
std::vector<std::size_t> section_bounds(std::span<const Harmony> harmonies) {
  // Eight bars in another key are a passing turn in a long song, but half of a short one.
  const double change_penalty = std::clamp(4.5 * std::sqrt(total_weight(harmonies)), 18., 48.);
  KeyScores scores{};
  std::array<std::size_t, kKeys> entered{};
  // Where the last section begins, on the best path up to each harmony.
  std::vector<std::size_t> last_section(harmonies.size());
  for (std::size_t i = 0; i < harmonies.size(); ++i) {
    const double after_change = std::ranges::max(scores) - change_penalty;
    for (int key = 0; key < kKeys; ++key) {
      if (scores.at(key) >= after_change) continue;
      scores.at(key) = after_change;
      entered.at(key) = i;
    }
    add_evidence(scores, harmonies, i, 1);
    last_section[i] = entered.at(best_key_index(scores));
  }
  std::vector<std::size_t> bounds{harmonies.size()};
  while (bounds.back() > 0) bounds.push_back(last_section[bounds.back() - 1]);
  std::ranges::reverse(bounds);
  return bounds;
}

struct KeyGuess {
  Key key;
  /// That this key, or the likelier of its relative and its parallel, is right.
  double probability;
};

KeyGuess guess_key(std::span<const Harmony> section) {
  const double scale = std::pow(1 + total_weight(section), -kEvidencePower);
  KeyScores scores{};
  for (std::size_t i = 0; i < section.size(); ++i) add_evidence(scores, section, i, scale);
  add_row(scores, FirstRow + section.front().minor(), section.front().root, 1);
  add_row(scores, LastRow + section.back().minor(), section.back().root, 1);

  const auto best = best_key_index(scores);
  double odds = 0;
  for (const double score : scores) odds += std::exp(score - scores.at(best));
  const Key key = key_of_index(best);
  const bool major = key.mode == Mode::Major;
  const Key parallel{key.tonic, major ? Mode::Minor : Mode::Major};
  const Key relative{pitch_class(key.tonic + (major ? -3 : 3)), parallel.mode};
  const double kin = std::max(scores.at(index_of_key(parallel)), scores.at(index_of_key(relative)));
  return {key, (1 + std::exp(kin - scores.at(best))) / odds};
}

}  // namespace

std::vector<TimedKey> estimate_keys(std::span<const TimedChord> chords) {
  const std::vector<Harmony> harmonies = harmonies_of(chords);
  if (harmonies.size() < kFewestChordsForKey) return {};

  std::vector<TimedKey> keys;
  const auto bounds = section_bounds(harmonies);
  for (std::size_t i = 0; i + 1 < bounds.size(); ++i) {
    const auto section = std::span(harmonies).subspan(bounds[i], bounds[i + 1] - bounds[i]);
    const KeyGuess guess = guess_key(section);
    // An unclear section stays in its neighbour's key.
    if (guess.probability < kLeastKeyProbability) continue;
    if (!keys.empty() && keys.back().key == guess.key) continue;
    const double start = keys.empty() ? chords.front().start : section.front().start;
    if (!keys.empty()) keys.back().end = start;
    keys.push_back({start, chords.back().end, guess.key});
  }
  return keys;
}

}  // namespace chordcl::music
