#include "song/form/names.hpp"

#include <algorithm>
#include <cmath>

namespace chordcl::form {
namespace {

/// Above a half, because the networks are surer of chart songs than they should be of others.
constexpr float kLeastNameProbability = 0.55F;

/// For each group, the mean of its sections' rows.
Matrix group_means(const Matrix& rows, std::span<const int> groups) {
  Matrix means(std::ranges::max(groups) + 1, rows.columns);
  for (int i = 0; i < rows.rows; ++i) {
    add_scaled(means[groups[i]], rows[i],
               1 / static_cast<float>(std::ranges::count(groups, groups[i])));
  }
  return means;
}

}  // namespace

Matrix name_cues(const Piece& piece, const BarScores& scores, std::span<const Stretch> sections,
                 std::span<const int> groups) {
  const int count = static_cast<int>(sections.size());
  Matrix own;
  for (int i = 0; i < count; ++i) {
    const Stretch section = sections[i];
    std::vector<float> row = scores.names.mean(section.first, section.end);
    for (float& probability : row) probability = std::sqrt(probability);
    float level = 0;
    for (int bar = section.first; bar < section.end; ++bar) level += piece.profiles.level[bar];
    row.insert(row.end(), {level / static_cast<float>(section.bars()),
                           static_cast<float>(std::log1p(piece.seconds(section))),
                           static_cast<float>(section.first) / static_cast<float>(piece.size()),
                           i == 0 ? 1.F : 0.F, i == count - 1 ? 1.F : 0.F});
    own.add_row(row);
  }

  const Matrix shared = group_means(own, groups);
  Matrix cues;
  for (int i = 0; i < count; ++i) {
    std::vector<float> row(own[i].begin(), own[i].end());
    for (const int other : {i - 1, i, i + 1}) {
      row.resize(row.size() + own.columns);
      if (other < 0 || other == count) continue;
      std::ranges::copy(shared[groups[other]], row.end() - own.columns);
    }
    for (const auto others : {groups.first(i), groups.subspan(i + 1)}) {
      row.push_back(std::log1p(static_cast<float>(std::ranges::count(others, groups[i]))));
    }
    cues.add_row(row);
  }
  return cues;
}

std::vector<Name> choose_names(Matrix logits, std::span<const int> groups) {
  for (int i = 0; i < logits.rows; ++i) softmax(logits[i]);
  const Matrix& own = logits;
  const Matrix shared = group_means(own, groups);
  std::vector<Name> names(own.rows, Unnamed);
  for (int i = 0; i < own.rows; ++i) {
    const auto group = shared[groups[i]];
    const auto sung =
        static_cast<Name>(std::max_element(&group[Verse], &group[Solo]) - group.data());
    // A doubtful section follows its likes.
    if (std::max(own[i][sung], (own[i][sung] + group[sung]) / 2) >= kLeastNameProbability) {
      names[i] = sung;
    }
    for (const Name name : {Intro, Solo, Outro}) {
      if (own[i][name] >= kLeastNameProbability) names[i] = name;
    }
  }
  return names;
}

}  // namespace chordcl::form
