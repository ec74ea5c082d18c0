#include "song/key_finder.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "embedded/key_weights.hpp"

namespace chordcl::song {
namespace {

using music::kPitchClasses;

/// Less is a chord or two being tried out. A vamp on one chord has a key once it lasts.
constexpr std::size_t kFewestHarmoniesForKey = 3;
constexpr double kShortestVampSeconds = 10;
constexpr double kLeastRiffShare = 0.15;
/// For a key together with its relative or its parallel: songs often move between those.
constexpr double kLeastKeyProbability = 0.3;
/// The same for a few seconds, where more is likely to follow.
constexpr double kLeastEarlyKeyProbability = 0.5;
/// Neighbours are one passage if one key loses no more than this, in log-odds, against their own.
constexpr double kMostLossOfJoining = 3;

const tensors::Tensors& key_tensors() {
  static const tensors::Tensors weights = tensors::read(embedded::key_weights());
  return weights;
}

int best_index(const KeyScores& scores) {
  return static_cast<int>(std::ranges::max_element(scores) - scores.begin());
}

/// What one harmony, and the change into it, say of each key.
void add_step(KeyScores& scores, const form::Matrix& cues) {
  const std::span<const float> table = key_tensors().at("steps").values;
  for (std::size_t cue = 0; cue < cues.values.size(); ++cue) {
    if (cues.values[cue] == 0) continue;
    form::add_scaled(scores, table.subspan(cue * scores.size(), scores.size()), cues.values[cue]);
  }
}

/// The index at which each passage in one key may begin, then the end: Viterbi's path.
std::vector<std::size_t> passage_bounds(std::span<const Harmony> harmonies) {
  double weight = 0;
  for (const Harmony& harmony : harmonies) weight += harmony.weight();
  // Eight bars in another key are a passing turn in a long song, but half of a short one.
  const auto change_cost = static_cast<float>(std::clamp(4.5 * std::sqrt(weight), 18., 60.));
  KeyScores scores{};
  std::array<std::size_t, 2 * kPitchClasses> entered{};
  // Where the last passage begins, on the best path up to each harmony.
  std::vector<std::size_t> last_passage(harmonies.size());
  form::Matrix cues(KeyRows, kPitchClasses);
  for (std::size_t i = 0; i < harmonies.size(); ++i) {
    const float best = std::ranges::max(scores);
    for (std::size_t key = 0; key < scores.size(); ++key) {
      if (scores[key] < best - change_cost) entered[key] = i;
      scores[key] = std::max(scores[key] - best, -change_cost);
    }
    std::ranges::fill(cues.values, 0);
    add_key_cues(cues, harmonies, i);
    add_step(scores, cues);
    last_passage[i] = entered[best_index(scores)];
  }
  std::vector<std::size_t> bounds{harmonies.size()};
  while (bounds.back() > 0) bounds.push_back(last_passage[bounds.back() - 1]);
  std::ranges::reverse(bounds);
  return bounds;
}

/// Harmonies that are in one key.
class KeyPassage {
 public:
  explicit KeyPassage(std::span<const Harmony> harmonies)
      : first_(&harmonies.front()), last_(&harmonies.back()), cues_(KeyRows, kPitchClasses) {
    for (std::size_t i = 0; i < harmonies.size(); ++i) add_key_cues(cues_, harmonies, i);
    judge();
  }

  [[nodiscard]] double start() const { return first_->start; }

  [[nodiscard]] music::Key key() const {
    const int best = best_index(scores_);
    return {best % kPitchClasses, static_cast<music::Mode>(best / kPitchClasses)};
  }

  [[nodiscard]] double probability_with_kin() const {
    const int tonic = key().tonic;
    const bool major = key().mode == music::Mode::Major;
    const auto other_mode = std::span(scores_).subspan(major ? kPitchClasses : 0);
    const float kin =
        std::max(other_mode[tonic], other_mode[music::pitch_class(tonic + (major ? -3 : 3))]);
    return std::exp(std::ranges::max(scores_)) + std::exp(kin);
  }

  [[nodiscard]] bool could_share_key(const KeyPassage& other) const {
    KeyScores both = scores_;
    form::add_scaled(both, other.scores_, 1);
    return std::ranges::max(both) >=
           std::ranges::max(scores_) + std::ranges::max(other.scores_) - kMostLossOfJoining;
  }

  void append(const KeyPassage& next) {
    form::add_scaled(cues_.values, next.cues_.values, 1);
    last_ = next.last_;
    judge();
  }

 private:
  void judge() {
    set_ends(cues_, *first_, *last_);
    scores_ = score_keys(cues_);
  }

  const Harmony* first_;
  const Harmony* last_;
  form::Matrix cues_;
  KeyScores scores_{};
};

bool is_enough_for_key(std::span<const Harmony> harmonies, double seconds) {
  std::size_t chords = 0;
  double in_chords = 0;
  double in_all = 0;
  for (const Harmony& harmony : harmonies) {
    in_all += harmony.seconds;
    if (harmony.kind == BareRow) continue;
    ++chords;
    in_chords += harmony.seconds;
  }
  // One bare note that lasts is a hum, and a few in a long time are chance.
  return chords >= kFewestHarmoniesForKey || in_chords >= kShortestVampSeconds ||
         (harmonies.size() >= kFewestHarmoniesForKey && in_all >= kLeastRiffShare * seconds);
}

}  // namespace

KeyScores score_keys(const form::Matrix& cues) {
  const float weight =
      std::reduce(cues.values.begin(), cues.values.begin() + FlatSeventhRow * kPitchClasses);
  // The network judges one tonic at a time, so it favours none.
  form::Matrix inputs(kPitchClasses, KeyRows * kPitchClasses + 1);
  for (int tonic = 0; tonic < kPitchClasses; ++tonic) inputs[tonic].back() = std::log1p(weight) / 4;
  for (int row = 0; row < KeyRows; ++row) {
    const bool is_end = row >= FirstRow && row < ChangeRow;
    for (int pitch = 0; pitch < kPitchClasses; ++pitch) {
      const float value = std::sqrt(cues[row][pitch] / (is_end ? 8 : 1 + weight));
      for (int tonic = 0; tonic < kPitchClasses; ++tonic) {
        inputs[tonic][row * kPitchClasses + music::pitch_class(pitch - tonic)] = value;
      }
    }
  }
  const form::Matrix logits = form::perceptron(key_tensors(), "keys", inputs);
  KeyScores scores{};
  for (int key = 0; key < 2 * kPitchClasses; ++key) {
    scores[key] = logits[key % kPitchClasses][key / kPitchClasses];
  }
  form::softmax(scores);
  for (float& score : scores) score = std::log(std::max(score, 1e-30F));
  return scores;
}

std::vector<music::TimedKey> keys_of(std::span<const Harmony> harmonies, double start, double end) {
  if (!is_enough_for_key(harmonies, end - start)) return {};
  std::vector<KeyPassage> passages;
  const std::vector<std::size_t> bounds = passage_bounds(harmonies);
  for (std::size_t i = 0; i + 1 < bounds.size(); ++i) {
    passages.emplace_back(harmonies.subspan(bounds[i], bounds[i + 1] - bounds[i]));
    while (passages.size() > 1 && passages.rbegin()[1].could_share_key(passages.back())) {
      passages.rbegin()[1].append(passages.back());
      passages.pop_back();
    }
  }

  const double least =
      end - start < kShortestVampSeconds ? kLeastEarlyKeyProbability : kLeastKeyProbability;
  std::vector<music::TimedKey> keys;
  for (const KeyPassage& passage : passages) {
    // An unclear passage stays in its neighbour's key.
    if (passage.probability_with_kin() < least) continue;
    if (!keys.empty() && keys.back().key == passage.key()) continue;
    if (!keys.empty()) keys.back().end = passage.start();
    keys.push_back({keys.empty() ? start : passage.start(), end, passage.key()});
  }
  return keys;
}

}  // namespace chordcl::song

namespace chordcl::music {

std::vector<TimedKey> estimate_keys(std::span<const TimedChord> chords) {
  if (chords.empty()) return {};
  return song::keys_of(song::harmonies_of(chords, nullptr, 0), chords.front().start,
                       chords.back().end);
}

}  // namespace chordcl::music
