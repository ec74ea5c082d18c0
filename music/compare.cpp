#include "chordcl/music/compare.hpp"

#include <algorithm>
#include <tuple>

namespace chordcl::music {
namespace {

/// A chord as mir_eval sees it.
struct Label {
  explicit Label(const Symbol& symbol)
      : root(symbol.chord.root), bass(symbol.chord.bass), unknown(symbol.unknown) {
    if (root < 0) return;
    extended_notes = pitch_classes({0, symbol.chord.quality, bass});
    notes.set(bass);
    for (const int interval : intervals(symbol.chord.quality)) {
      if (interval < kPitchClasses) notes.set(interval);
    }
  }

  int root;
  int bass;
  bool unknown;
  /// Semitones above the root of the degrees within the octave, and of the bass.
  PitchSet notes;
  /// The same with ninths, elevenths and thirteenths folded in.
  PitchSet extended_notes;
};

/// The notes up to the fifth.
PitchSet lower_notes(const Label& label) { return label.notes & PitchSet(0xFF); }

bool same_root(const Label& a, const Label& b) { return a.root == b.root; }

bool same_third(const Label& a, const Label& b) {
  return same_root(a, b) && !b.unknown && a.notes[3] == b.notes[3];
}

bool same_triad(const Label& a, const Label& b) {
  return same_root(a, b) && !b.unknown && lower_notes(a) == lower_notes(b);
}

bool same_tetrad(const Label& a, const Label& b) { return same_triad(a, b) && a.notes == b.notes; }

bool share_three_notes(const Label& a, const Label& b) {
  // mir_eval lets an unknown estimate pass here, and our figures must be comparable with its own.
  if (b.unknown) return true;
  if (a.root < 0 || b.root < 0) return same_root(a, b);
  const int shift = pitch_class(b.root - a.root);
  return (a.notes & (b.notes << shift | b.notes >> (kPitchClasses - shift))).count() >= 3;
}

bool any_label(const Label& /*label*/) { return true; }

bool has_three_notes(const Label& label) { return label.root < 0 || label.notes.count() >= 3; }

bool is_among(const PitchSet& notes, std::initializer_list<Quality> qualities) {
  return std::ranges::any_of(qualities, [&](Quality quality) {
    return notes == pitch_classes({0, quality});
  });
}

bool is_major_or_minor(const Label& label) {
  return label.root < 0 || is_among(lower_notes(label), {Quality::Maj, Quality::Min});
}

bool is_common_seventh(const Label& label) {
  return label.root < 0 || is_among(label.notes, {Quality::Maj, Quality::Min, Quality::Dom7,
                                                  Quality::Maj7, Quality::Min7});
}

struct LabelMetric {
  bool (*can_judge)(const Label& reference);
  bool (*agree)(const Label& reference, const Label& estimate);
  bool needs_bass = false;
};

/// In the order of `kMetricNames`, which ends with segmentation.
constexpr std::array<LabelMetric, kMetricNames.size() - 1> kLabelMetrics{{
    {any_label, same_root},
    {is_major_or_minor, same_triad},
    {is_major_or_minor, same_triad, true},
    {any_label, same_third},
    {any_label, same_third, true},
    {any_label, same_triad},
    {any_label, same_triad, true},
    {is_common_seventh, same_tetrad},
    {is_common_seventh, same_tetrad, true},
    {any_label, same_tetrad},
    {any_label, same_tetrad, true},
    {has_three_notes, share_three_notes},
}};

/// Calls `visit` with the indices of each pair that overlaps, and the overlap's length.
void for_each_overlap(std::span<const TimedLabel> first, std::span<const TimedLabel> second,
                      const auto& visit) {
  for (std::size_t i = 0, j = 0; i < first.size() && j < second.size();) {
    visit(i, j, std::min(first[i].end, second[j].end) - std::max(first[i].start, second[j].start));
    ++(first[i].end <= second[j].end ? i : j);
  }
}

std::vector<TimedLabel> merge_repeats(std::span<const TimedLabel> labels) {
  const auto sound = [](const Symbol& symbol) {
    const Label label(symbol);
    return std::tuple(label.root, label.extended_notes, label.bass, label.unknown);
  };
  std::vector<TimedLabel> merged;
  for (const TimedLabel& timed : labels) {
    if (merged.empty() || sound(merged.back().label) != sound(timed.label)) merged.push_back(timed);
    merged.back().end = timed.end;
  }
  return merged;
}

/// The time that lies outside each segment's longest piece, once the edges of `cuts` divide it.
double broken_seconds(std::span<const TimedLabel> segments, std::span<const TimedLabel> cuts) {
  std::vector<double> edges;
  for (const TimedLabel& cut : cuts) edges.insert(edges.end(), {cut.start, cut.end});
  double seconds = 0;
  for (const TimedLabel& segment : segments) {
    double longest = 0;
    double last = segment.start;
    for (auto edge = std::ranges::upper_bound(edges, last);
         edge != edges.end() && *edge < segment.end; ++edge) {
      longest = std::max(longest, *edge - last);
      last = *edge;
    }
    seconds += segment.end - segment.start - std::max(longest, segment.end - last);
  }
  return seconds;
}

/// `labels` cut, or padded with "no chord", to run from `start` to `end`.
std::vector<TimedLabel> fit_to_span(std::span<const TimedLabel> labels, double start, double end) {
  std::vector<TimedLabel> fitted;
  for (const TimedLabel& timed : labels) {
    if (timed.end <= start || timed.start >= end) continue;
    if (fitted.empty() && timed.start > start) fitted.push_back({start, timed.start, {}});
    fitted.push_back({std::max(timed.start, start), std::min(timed.end, end), timed.label});
  }
  const double last = fitted.empty() ? start : fitted.back().end;
  if (last < end) fitted.push_back({last, end, {}});
  return fitted;
}

std::vector<TimedLabel> without_gaps(std::span<const TimedLabel> labels) {
  std::vector<TimedLabel> closed(labels.begin(), labels.end());
  for (std::size_t index = 1; index < closed.size(); ++index)
    closed[index - 1].end = closed[index].start;
  return closed;
}

}  // namespace

std::optional<double> Tally::percent() const {
  if (comparable <= 0) return std::nullopt;
  return 100 * right / comparable;
}

Tally& Tally::operator+=(const Tally& other) {
  right += other.right;
  comparable += other.comparable;
  return *this;
}

Scores compare(std::span<const TimedLabel> reference, std::span<const TimedLabel> estimate) {
  const std::vector fitted = fit_to_span(estimate, reference.front().start, reference.back().end);
  Scores scores;
  for_each_overlap(
      without_gaps(reference), without_gaps(fitted),
      [&](std::size_t i, std::size_t j, double seconds) {
        const Label truth(reference[i].label);
        const Label guess(fitted[j].label);
        for (std::size_t index = 0; index < kLabelMetrics.size(); ++index) {
          const LabelMetric& metric = kLabelMetrics[index];
          if (truth.unknown || !metric.can_judge(truth)) continue;
          scores.tallies[index].comparable += seconds;
          if (metric.agree(truth, guess) && (!metric.needs_bass || truth.bass == guess.bass)) {
            scores.tallies[index].right += seconds;
          }
        }
      });
  const std::vector truths = merge_repeats(reference);
  const std::vector guesses = merge_repeats(fitted);
  const double span = reference.back().end - reference.front().start;
  scores.tallies.back() = {
      span - std::max(broken_seconds(truths, guesses), broken_seconds(guesses, truths)), span};
  return scores;
}

}  // namespace chordcl::music
