#include "song/form/letters.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace chordcl::form {
namespace {

/// Groups are joined while their sections are, on average, this likely to be alike.
constexpr float kLeastAlike = 0.45F;

/// The mean likeness of the bars from `a` and from `b` on, one against one.
float likeness_along(const Matrix& likeness, int a, int b, int bars) {
  float sum = 0;
  for (int k = 0; k < bars; ++k) sum += likeness[a + k][b + k];
  return sum / static_cast<float>(bars);
}

float likeness_across(const Matrix& likeness, Stretch a, Stretch b) {
  float sum = 0;
  for (int i = a.first; i < a.end; ++i) {
    for (int j = b.first; j < b.end; ++j) sum += likeness[i][j];
  }
  return sum / static_cast<float>(a.bars() * b.bars());
}

/// At the best of all overlaps, where bars of the shorter section that are left out count as usual.
float likeness_slid(const Matrix& likeness, Stretch a, Stretch b) {
  float best = 0;
  for (int shift = 1 - a.bars(); shift < b.bars(); ++shift) {
    const int from_a = a.first + std::max(-shift, 0);
    const int from_b = b.first + std::max(shift, 0);
    const int bars = std::min(a.end - from_a, b.end - from_b);
    best =
        std::max(best, likeness_along(likeness, from_a, from_b, bars) * static_cast<float>(bars));
  }
  return best / static_cast<float>(std::min(a.bars(), b.bars()));
}

float squared_distance(std::span<const float> a, std::span<const float> b) {
  return std::transform_reduce(a.begin(), a.end(), b.begin(), 0.F, std::plus{},
                               [](float x, float y) { return (x - y) * (x - y); });
}

/// The likeness of two sections' harmony at the interval that fits their means best. It finds a
/// change of key that is too short for the key finder.
float likeness_transposed(const Piece& piece, Stretch a, Stretch b) {
  const Matrix& harmony = piece.profiles.harmony;
  const int bars = std::min(a.bars(), b.bars());
  const std::vector<float> wanted = harmony.mean(a.first, a.first + bars);
  std::vector<float> moved = harmony.mean(b.first, b.first + bars);
  std::vector<float> distances;
  for (int interval = 0; interval < music::kPitchClasses; ++interval) {
    distances.push_back(squared_distance(wanted, moved));
    transpose_down(moved, 1);
  }
  const auto interval = static_cast<int>(std::ranges::min_element(distances) - distances.begin());
  float sum = 0;
  for (int k = 0; k < bars; ++k) {
    std::ranges::copy(harmony[b.first + k], moved.begin());
    transpose_down(moved, interval);
    sum += piece.harmony.at_distance(squared_distance(harmony[a.first + k], moved));
  }
  return sum / static_cast<float>(bars);
}

void add_likeness(std::vector<float>& row, const Matrix& likeness, Stretch a, Stretch b) {
  const int bars = std::min(a.bars(), b.bars());
  const float across = likeness_across(likeness, a, b);
  row.insert(
      row.end(),
      {likeness_along(likeness, a.first, b.first, bars),
       likeness_along(likeness, a.first, b.first, std::min(bars, 2)),
       likeness_along(likeness, a.end - bars, b.end - bars, bars), likeness_slid(likeness, a, b),
       across, likeness_across(likeness, a, a) + likeness_across(likeness, b, b) - 2 * across});
}

}  // namespace

Matrix pair_cues(const Piece& piece, const BarScores& scores, std::span<const Stretch> sections) {
  const int count = static_cast<int>(sections.size());
  Matrix names;
  for (const Stretch section : sections)
    names.add_row(scores.names.mean(section.first, section.end));
  // A match means more where neither section has a better one.
  Matrix match(count, count);
  for (int i = 0; i < count; ++i) {
    for (int j = 0; j < i; ++j) {
      match[i][j] = match[j][i] = likeness_slid(piece.harmony.bars, sections[i], sections[j]) +
                                  likeness_slid(piece.groove.bars, sections[i], sections[j]);
    }
  }

  Matrix pairs;
  for (int i = 0; i < count; ++i) {
    for (int j = 0; j < i; ++j) {
      const Stretch a = sections[j];
      const Stretch b = sections[i];
      std::vector<float> row;
      for (const Likeness* likeness : {&piece.harmony, &piece.groove, &piece.timbre}) {
        add_likeness(row, likeness->bars, a, b);
      }
      for (int name = 0; name < names.columns; ++name) {
        row.insert(row.end(), {std::sqrt(names[i][name] * names[j][name]),
                               std::abs(names[i][name] - names[j][name])});
      }
      const auto [shorter, longer] = std::minmax({a.bars(), b.bars()});
      row.insert(row.end(),
                 {likeness_transposed(piece, a, b), std::ranges::max(match[i]) - match[i][j],
                  std::ranges::max(match[j]) - match[i][j], piece.harmony.at_distance(0),
                  std::log(piece.harmony.usual_distance), std::log(static_cast<float>(shorter)),
                  std::log(static_cast<float>(longer))});
      for (const bool holds : {shorter == longer, i == j + 1, j == 0, i == count - 1,
                               piece.song.evidence != nullptr}) {
        row.push_back(holds ? 1 : 0);
      }
      pairs.add_row(row);
    }
  }
  return pairs;
}

std::vector<int> group_sections(const tensors::Tensors& weights, const Matrix& pairs,
                                std::span<const Stretch> sections) {
  const int count = static_cast<int>(sections.size());
  const Matrix logits = perceptron(weights, "pairs", pairs);
  Matrix alike(count, count);
  // Of each group, kept at its first section.
  std::vector<float> bars(count);
  for (int i = 0, pair = 0; i < count; ++i) {
    bars[i] = static_cast<float>(sections[i].bars());
    for (int j = 0; j < i; ++j) alike[i][j] = alike[j][i] = 1 / (1 + std::exp(-logits[pair++][0]));
  }

  std::vector<int> groups(count);
  std::iota(groups.begin(), groups.end(), 0);
  while (std::ranges::max(alike.values) >= kLeastAlike) {
    const auto best =
        static_cast<int>(std::ranges::max_element(alike.values) - alike.values.begin());
    const auto [kept, joined] = std::minmax({best / count, best % count});
    const float share = bars[joined] / (bars[kept] + bars[joined]);
    for (int other = 0; other < count; ++other) {
      const float mean = std::lerp(alike[kept][other], alike[joined][other], share);
      alike[kept][other] = alike[other][kept] = other == kept ? 0 : mean;
    }
    for (int other = 0; other < count; ++other) alike[joined][other] = alike[other][joined] = 0;
    bars[kept] += bars[joined];
    std::ranges::replace(groups, joined, kept);
  }
  for (int i = 0, next = 0; i < count; ++i) groups[i] = groups[i] == i ? next++ : groups[groups[i]];
  return groups;
}

std::string letter_of(int group) {
  constexpr int kLetters = 26;
  std::string letters;
  for (; group >= 0; group = group / kLetters - 1) {
    letters.insert(letters.begin(), static_cast<char>('A' + group % kLetters));
  }
  return letters;
}

}  // namespace chordcl::form
