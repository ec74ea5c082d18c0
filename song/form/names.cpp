#include "song/form/names.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace chordcl::form {
namespace {

/// By name. Above a half, since the networks are too sure on songs that they have not heard. Of a
/// pre-chorus or a solo they are wrong as often as right, however sure.
constexpr float kNever = 2;
constexpr std::array<float, kNames.size()> kLeastProbability{0,  .55,    .55, kNever, .6,
                                                             .6, kNever, .6,  .65};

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
    if (std::max(own[i][sung], (own[i][sung] + group[sung]) / 2) >= kLeastProbability[sung]) {
      names[i] = sung;
    }
    for (const Name name : {Intro, Solo, Interlude, Outro}) {
      if (own[i][name] >= kLeastProbability[name]) names[i] = name;
    }
  }
  return names;
}

void name_returns_of_intro(std::span<Name> names, std::span<const Stretch> sections,
                           std::span<const int> groups) {
  std::map<int, int> intro_bars;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (names[i] == Intro) intro_bars[groups[i]] = sections[i].bars();
  }
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (names[i] >= Verse && names[i] <= Bridge) intro_bars.erase(groups[i]);
  }
  for (std::size_t i = 1; i < names.size(); ++i) {
    const auto intro = intro_bars.find(groups[i]);
    if (intro == intro_bars.end() || names[i] != Unnamed || names[i - 1] == Intro) {
      continue;
    }
    if (i + 1 == names.size()) {
      names[i] = Outro;
    } else if (sections[i].bars() <= intro->second &&
               (names[i - 1] == Chorus || names[i + 1] == Verse)) {
      names[i] = Interlude;
    }
  }
}

}  // namespace chordcl::form
