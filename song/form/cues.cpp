#include "song/form/cues.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace chordcl::form {
namespace {

using Row = std::vector<float>;

constexpr std::array kWidths{2, 4, 8};
constexpr int kWidest = kWidths.back();
/// Anything nearer is the same passage.
constexpr int kNearestRepeat = 4;

/// How alike the passages are that begin, or end, at two bar lines.
class Passages {
 public:
  explicit Passages(const Matrix& likeness)
      : sums_(likeness.rows + 2 * kWidest, likeness.rows + 2 * kWidest) {
    for (int i = kWidest + 1; i < sums_.rows; ++i) {
      const auto row = sums_[i].subspan(1);
      std::ranges::copy(sums_[i - 1].first(row.size()), row.begin());
      const int bar = i - kWidest - 1;
      if (bar < likeness.rows) add_scaled(row.subspan(kWidest), likeness[bar], 1);
    }
  }

  /// For each bar line, the mean likeness of the `width` bars after it to those after `line`. A
  /// negative width looks back.
  void compare(int line, int width, std::span<float> result) const {
    const float* far = &sums_[kWidest + line + width][kWidest + width];
    const float* near = &sums_[kWidest + line][kWidest];
    const float scale = 1.F / static_cast<float>(width);
    for (std::size_t j = 0; j < result.size(); ++j) result[j] = scale * (far[j] - near[j]);
  }

 private:
  /// Running along the diagonals, with a margin all round.
  Matrix sums_;
};

float block_mean(const Matrix& likeness, int first_row, int first_column, int width) {
  float sum = 0;
  for (int i = std::max(first_row, 0); i < std::min(first_row + width, likeness.rows); ++i) {
    const int end = std::min(first_column + width, likeness.rows);
    for (int j = std::max(first_column, 0); j < end; ++j) sum += i == j ? 0 : likeness[i][j];
  }
  return sum / static_cast<float>(width * width);
}

/// The bar against those a phrase away, and the bars before its line against those after.
void add_surroundings(Row& row, const Matrix& likeness, int bar) {
  for (const int lag : {-16, -12, -8, -4, -2, -1, 1, 2, 4, 8, 12, 16}) {
    row.push_back(bar + lag >= 0 && bar + lag < likeness.rows ? likeness[bar][bar + lag] : 0);
  }
  for (const int width : kWidths) {
    const float across = block_mean(likeness, bar - width, bar, width);
    row.push_back(block_mean(likeness, bar - width, bar - width, width) - across);
    row.push_back(block_mean(likeness, bar, bar, width) - across);
  }
  float sum = 0;
  for (const float value : likeness[bar]) sum += value;
  row.push_back(sum / static_cast<float>(likeness.rows));
}

/// Whether what follows the line, and what leads to it, is heard earlier and later; and whether
/// such repeats start or stop just here.
void add_repeats(Row& row, const Passages& passages, int line, int bars) {
  Row after(bars);
  Row before(bars);
  for (const int width : kWidths) {
    passages.compare(line, width, after);
    passages.compare(line, -width, before);
    float starts = 0;
    float stops = 0;
    for (const Stretch others :
         {Stretch{0, line - kNearestRepeat + 1}, Stretch{line + kNearestRepeat, bars}}) {
      std::array<float, 4> best{};
      for (int j = others.first; j < others.end; ++j) {
        const float next = std::max(after[j], 0.F);
        const float last = std::max(before[j], 0.F);
        best = {std::max(best[0], next), std::max(best[1], last), std::max(best[2], next - last),
                std::max(best[3], last - next)};
        starts += next * next * std::max(next - last, 0.F);
        stops += last * last * std::max(last - next, 0.F);
      }
      row.insert(row.end(), best.begin(), best.end());
    }
    for (const float sum : {starts, stops})
      row.push_back(std::sqrt(sum / static_cast<float>(bars)));
  }
}

void add_links(Cues& cues, const Passages& passages, int line) {
  const int bars = cues.links.rows;
  Row likeness(bars);
  Row wider(bars);
  int slot = 0;
  for (const int way : {1, -1}) {
    passages.compare(line, way * kWidest / 2, likeness);
    passages.compare(line, way * kWidest, wider);
    add_scaled(likeness, wider, 1);
    const auto exclude_around = [&](int centre) {
      std::fill(likeness.begin() + std::max(centre - kNearestRepeat + 1, 0),
                likeness.begin() + std::min(centre + kNearestRepeat, bars), 0);
    };
    exclude_around(line);
    const auto weights = cues.link_weights[line].subspan(slot, Cues::kLinksEachWay);
    // Poor matches share their weight with nothing.
    float sum = 8;
    for (float& weight : weights) {
      const int best = static_cast<int>(std::ranges::max_element(likeness) - likeness.begin());
      cues.links[line][slot++] = static_cast<float>(best);
      sum += weight = likeness[best] * likeness[best] * likeness[best];
      exclude_around(best);
    }
    for (float& weight : weights) weight /= sum;
  }
}

/// The bass of the bar's first and last quarter within the key, and how its chords move.
void add_chords(Row& row, const Piece& piece, int index) {
  const music::Bar& bar = piece.bars[index];
  const auto key = music::key_at(piece.song.keys, bar.middle());
  for (const int quarter : {0, Profiles::kQuarters - 1}) {
    const auto bass =
        piece.profiles.harmony[index].subspan((2 * quarter + 1) * music::kPitchClasses);
    for (const int degree : {0, 2, 4, 5, 7, 9, 10}) {
      row.push_back(key ? bass[music::pitch_class(key->tonic + degree)] : 0);
    }
  }
  const music::Bar& previous = piece.bars[std::max(index - 1, 0)];
  const music::Chord& first = piece.song.chords[bar.chords.front().index].chord;
  const auto flag = [&](bool holds) { row.push_back(holds ? 1 : 0); };
  flag(key && key->mode == music::Mode::Minor);
  flag(key != music::key_at(piece.song.keys, previous.middle()));
  flag(first.is_none());
  flag(first == piece.song.chords[previous.chords.back().index].chord);
  flag(bar.chords.size() > 1);
  flag(bar.chords.size() > 2);
  flag(bar.beats() < previous.beats());
}

/// Where the bar lies in the piece, and what the piece is like.
void add_place(Row& row, const Piece& piece, int bar) {
  const double whole = piece.seconds({0, piece.size()});
  const double since = piece.seconds({0, bar + 1});
  const double until = piece.seconds({bar, piece.size()});
  for (const double value : {since / whole, std::exp(-since / 10), std::exp(-since / 40),
                             std::exp(-until / 10), std::exp(-until / 40), std::exp(-bar),
                             std::log(std::clamp(whole / piece.size(), .5, 8.))}) {
    row.push_back(static_cast<float>(value));
  }
  row.insert(row.end(), {piece.profiles.level[bar], piece.harmony.spread,
                         std::log(piece.harmony.usual_distance), piece.song.evidence ? 1.F : 0.F});
}

}  // namespace

Cues cues_of(const Piece& piece) {
  Matrix overall = piece.harmony.bars;
  add_scaled(overall.values, piece.groove.bars.values, 0.7F);
  add_scaled(overall.values, piece.timbre.bars.values, 0.4F);
  const Passages in_harmony(piece.harmony.bars);
  const Passages in_all(overall);

  const Matrix no_links(piece.size(), 2 * Cues::kLinksEachWay);
  Cues cues{{}, no_links, no_links};
  Row row;
  for (int bar = 0; bar < piece.size(); ++bar) {
    row.clear();
    for (const Likeness* likeness : {&piece.harmony, &piece.groove, &piece.timbre}) {
      add_surroundings(row, likeness->bars, bar);
    }
    add_repeats(row, in_harmony, bar, piece.size());
    add_repeats(row, in_all, bar, piece.size());
    add_chords(row, piece, bar);
    add_place(row, piece, bar);
    cues.values.add_row(row);
    add_links(cues, in_all, bar);
  }
  return cues;
}

}  // namespace chordcl::form
