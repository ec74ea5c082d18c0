#include "dsp/viterbi.hpp"

#include <algorithm>

#include "dsp/softmax.hpp"
#include "simd/wide_vectors.hpp"

namespace chordcl::dsp {
namespace {

/// Frames between looks for agreement.
constexpr int kDecisionPeriod = 32;

/// Each state keeps its run, or enters a new one at `frame` if `changed` scores higher.
CHORDCL_ALSO_FOR("avx2")
void extend_runs(std::span<const float> fits, int frame, float changed, float base, float* scores,
                 int* entries) {
#pragma omp simd
  for (std::size_t state = 0; state < fits.size(); ++state) {
    const float score = scores[state];
    const int entry = entries[state];
    entries[state] = entry + ((frame - entry) & -static_cast<int>(score < changed));
    scores[state] = (score > changed ? score : changed) - base + fits[state];
  }
}

}  // namespace

std::vector<int> Viterbi::step(std::span<const float> fits, float change_penalty) {
  extend_runs(fits, frames(), highest_ - change_penalty, highest_, scores_.data(), entries_.data());
  highest_ = highest_of(scores_);
  const auto best =
      static_cast<int>(std::find(scores_.begin(), scores_.end() - 1, highest_) - scores_.begin());
  leaders_.push_back({best, entries_[best]});

  if (frames() % kDecisionPeriod != 0) return {};
  const std::vector<Run> path = best_path();
  const int overdue = static_cast<int>(path.size()) + kDecisionPeriod - kLongestLag;
  return decide(path, std::max(agreed(path), overdue));
}

std::vector<int> Viterbi::finish() {
  return decide(best_path(), static_cast<int>(leaders_.size()));
}

std::vector<Viterbi::Run> Viterbi::best_path() const {
  std::vector<Run> path(leaders_.size());
  for (int frame = frames() - 1; frame >= decided_;) {
    const Run run = leader(frame);
    for (; frame >= std::max(run.entry, decided_); --frame) path[frame - decided_] = run;
  }
  return path;
}

int Viterbi::agreed(const std::vector<Run>& best) const {
  int end = frames();
  for (std::size_t state = 0; state < entries_.size(); ++state) {
    Run run{static_cast<int>(state), entries_[state]};
    // Each run that is not the best path's ends the agreement where the two part.
    for (int last = frames() - 1; last >= decided_ && run != best[last - decided_];) {
      int frame = std::max(run.entry, decided_);
      last = run.entry - 1;
      while (frame < end && best[frame - decided_] == run) ++frame;
      end = std::min(end, frame);
      if (last >= decided_) run = leader(last);
    }
  }
  return end - decided_;
}

std::vector<int> Viterbi::decide(const std::vector<Run>& best, int count) {
  std::vector<int> states(count);
  std::transform(best.begin(), best.begin() + count, states.begin(),
                 [](Run run) { return run.state; });
  leaders_.erase(leaders_.begin(), leaders_.begin() + count);
  decided_ += count;
  return states;
}

}  // namespace chordcl::dsp
