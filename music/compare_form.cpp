#include "music/compare_form.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace chordcl::music {
namespace {

using Times = std::span<const double>;

/// The share of beats that are the first to be close to a reference beat, and as long as it.
double continuity(Times reference, Times estimate) {
  constexpr double kTolerance = 0.175;
  if (reference.size() < 2 || estimate.size() < 2) return 0;
  std::vector<bool> taken(reference.size());
  for (std::size_t beat = 0; beat < estimate.size(); ++beat) {
    const double time = estimate[beat];
    std::size_t near =
        std::ranges::lower_bound(reference.first(reference.size() - 1), time) - reference.begin();
    if (near > 0 && time - reference[near - 1] <= std::abs(reference[near] - time)) --near;
    // A beat's length is the time since the one before it, except at the start.
    const auto length = [opening = beat == 0 || near == 0](Times times, std::size_t at) {
      return opening && at + 1 < times.size() ? times[at + 1] - times[at]
                                              : times[at] - times[at - 1];
    };
    const double period = length(reference, near);
    if (std::abs(time - reference[near]) / period < kTolerance &&
        std::abs(1 - length(estimate, beat) / period) < kTolerance) {
      taken[near] = true;
    }
  }
  return static_cast<double>(std::count(taken.begin(), taken.end(), true)) /
         static_cast<double>(std::max(reference.size(), estimate.size()));
}

/// Every `step`th of the beats and the moments half-way between them, from the `first`.
std::vector<double> other_level(Times beats, std::size_t first, std::size_t step) {
  std::vector<double> level;
  for (std::size_t half = first; half + 1 < 2 * beats.size(); half += step) {
    level.push_back((beats[half / 2] + beats[(half + 1) / 2]) / 2);
  }
  return level;
}

/// Cut or padded to run from 0 to `end`. Each padding has a label of its own.
std::vector<Section> sections_until(std::span<const Section> sections, double end) {
  std::vector<Section> fitted;
  for (const Section& section : sections) {
    if (section.start >= end) break;
    if (fitted.empty() && section.start > 0) fitted.push_back({0, section.start, "\nbefore"});
    fitted.push_back({section.start, std::min(section.end, end), section.label});
  }
  const double last = fitted.empty() ? 0 : fitted.back().end;
  if (last < end) fitted.push_back({last, end, "\nafter"});
  return fitted;
}

std::vector<double> inner_boundaries(std::span<const Section> sections) {
  std::vector<double> times;
  for (const Section& section : sections) {
    for (const double time : {section.start, section.end})
      times.push_back(std::round(time * 1e5) / 1e5);
  }
  std::ranges::sort(times);
  times.erase(std::unique(times.begin(), times.end()), times.end());
  if (times.size() <= 2) return {};
  return {times.begin() + 1, times.end() - 1};
}

/// A number for the label at each tenth of a second, and 0 in a gap.
std::vector<int> sampled_labels(std::span<const Section> sections) {
  std::map<std::string, int> numbers;
  std::vector<int> samples(static_cast<std::size_t>(sections.back().end / 0.1));
  std::size_t begun = 0;
  int number = 0;
  for (std::size_t index = 0; index < samples.size(); ++index) {
    // In single precision, which puts a moment on the same side of a boundary as mir_eval does.
    const float time = static_cast<float>(index) * 0.1F;
    for (; begun < sections.size() && sections[begun].start <= time; ++begun) {
      number = numbers.try_emplace(sections[begun].label, numbers.size() + 1).first->second;
    }
    samples[index] = begun > 0 && time <= sections[begun - 1].end ? number : 0;
  }
  return samples;
}

/// How many pairs of moments are alike in both.
double alike_pairs(std::span<const int> first, std::span<const int> second) {
  std::map<std::pair<int, int>, double> seen;
  double pairs = 0;
  for (std::size_t index = 0; index < first.size(); ++index)
    pairs += seen[{first[index], second[index]}]++;
  return pairs;
}

}  // namespace

double hit_rate(Times reference, Times estimate, double window) {
  double hits = 0;
  auto wanted = reference.begin();
  for (const double time : estimate) {
    while (wanted != reference.end() && *wanted < time - window) ++wanted;
    if (wanted == reference.end() || *wanted > time + window) continue;
    ++hits;
    ++wanted;
  }
  return hits == 0 ? 0 : 2 * hits / static_cast<double>(reference.size() + estimate.size());
}

BeatScores compare_beats(Times reference, Times estimate) {
  for (Times* beats : {&reference, &estimate}) {
    *beats = {std::ranges::lower_bound(*beats, 5.), beats->end()};
  }
  BeatScores scores{hit_rate(reference, estimate, 0.07), continuity(reference, estimate)};
  scores.at_any_level = scores.at_correct_level;
  for (const auto& [first, step] : {std::pair(1, 2), {0, 1}, {0, 4}, {2, 4}}) {
    scores.at_any_level =
        std::max(scores.at_any_level, continuity(other_level(reference, first, step), estimate));
  }
  return scores;
}

double compare_keys(ScoredKey reference, ScoredKey estimate) {
  if (reference == estimate) return 1;
  if (!reference.tonic || !estimate.tonic) return 0;
  const int above = pitch_class(*estimate.tonic - *reference.tonic);
  if (reference.mode == estimate.mode) return above == 7 ? 0.5 : 0;
  if (reference.mode && above == (reference.mode == Mode::Major ? 9 : 3)) return 0.3;
  return above == 0 ? 0.2 : 0;
}

SectionScores compare_sections(std::span<const Section> reference,
                               std::span<const Section> estimate) {
  const std::vector truth = sections_until(reference, reference.back().end);
  const std::vector guess = sections_until(estimate, reference.back().end);
  const std::vector wanted = inner_boundaries(truth);
  const std::vector found = inner_boundaries(guess);
  const std::vector true_labels = sampled_labels(truth);
  const std::vector guessed_labels = sampled_labels(guess);
  const double both = alike_pairs(true_labels, guessed_labels);
  const double each =
      alike_pairs(true_labels, true_labels) + alike_pairs(guessed_labels, guessed_labels);
  return {hit_rate(wanted, found, 0.5), hit_rate(wanted, found, 3),
          both == 0 ? 0 : 2 * both / each};
}

}  // namespace chordcl::music
