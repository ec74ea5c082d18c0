#include "dsp/matcher.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "dsp/colour.hpp"
#include "dsp/matcher_constants.hpp"
#include "dsp/model.hpp"
#include "music/triad_share.hpp"
#include "simd/wide_vectors.hpp"

namespace chordcl::dsp {
namespace {

CHORDCL_ALSO_FOR("avx2")
void add_to(std::span<double> sums, const ChordValues& values) {
  std::ranges::transform(sums, values, sums.begin(), std::plus());
}

}  // namespace

Matcher::Matcher(music::Vocabulary vocabulary, double start)
    : vocabulary_(vocabulary),
      states_(matcher_states(vocabulary)),
      start_(start),
      viterbi_(states_.size()),
      fits_(states_.size()) {
  open_.start = start;
}

void Matcher::push(const FrameScores& scores) {
  undecided_.push_back({chord_probabilities(scores, vocabulary_), note_probabilities(scores),
                        change_probability(scores)});
  score_states(scores, undecided_.back().chords, expectation_.scores(), states_, fits_);
  expectation_.hear(undecided_.back().chords);
  accept(viterbi_.step(fits_, change_penalty(scores)));
}

void Matcher::finish(double end) {
  accept(viterbi_.finish());
  if (open_frames_ > 0 && end > open_.start) close_chord(end);
}

std::vector<music::TimedChord> Matcher::take() { return std::exchange(closed_, {}); }

std::vector<double> Matcher::take_power_chords() { return std::exchange(power_chords_, {}); }

void Matcher::accept(const std::vector<int>& path) {
  for (const int state : path) {
    music::Chord chord = states_[state];
    if (vocabulary_ != music::Vocabulary::Full) chord.bass = 0;
    if (open_frames_ > 0 && chord != open_.chord) {
      close_chord(start_ + (decided_ - 0.5 + change_offset()) * kHop / kSampleRate);
    }
    open_.chord = chord;
    add_to(sums_, undecided_.front().chords);
    std::ranges::transform(notes_, undecided_.front().notes, notes_.begin(), std::plus());
    last_change_ = undecided_.front().change;
    undecided_.pop_front();
    ++open_frames_;
    ++decided_;
  }
}

double Matcher::change_offset() const {
  // Under half a frame, so that changes keep their order.
  constexpr double kFarthest = 0.45;
  const auto weight = [](double change) { return change * change + 1e-12; };
  const double before = weight(last_change_);
  const double after = undecided_.size() > 1 ? weight(undecided_[1].change) : before;
  const double centre = (after - before) / (before + weight(undecided_[0].change) + after);
  return std::clamp(centre, -kFarthest, kFarthest);
}

void Matcher::judge_notes() {
  PitchValues notes = notes_;
  for (float& sum : notes) sum /= static_cast<float>(open_frames_);
  if (lacks_third(open_, notes)) power_chords_.push_back((open_.start + open_.end) / 2);
  if (vocabulary_ != music::Vocabulary::Full) return;
  if (const std::optional colour = colour_of(open_, notes)) {
    open_.alternatives.push_back({open_.chord, open_.confidence - colour->confidence});
    open_.chord = colour->chord;
    open_.confidence = colour->confidence;
  }
}

void Matcher::close_chord(double end) {
  open_.end = end;
  open_.triad_confidence = std::min(music::triad_share(sums_, open_.chord) / open_frames_, 1.0);
  open_.confidence = std::exchange(sums_[music::chord_index(open_.chord)], 0) / open_frames_;
  judge_notes();
  for (int count = 0; count < kMatcher.alternatives; ++count) {
    const auto likeliest = std::ranges::max_element(sums_);
    if (*likeliest == 0) break;
    open_.alternatives.push_back({music::chord_at(static_cast<int>(likeliest - sums_.begin())),
                                  std::exchange(*likeliest, 0) / open_frames_});
  }
  std::ranges::stable_sort(open_.alternatives, std::greater(), &music::Candidate::confidence);
  if (std::ssize(open_.alternatives) > kMatcher.alternatives) open_.alternatives.pop_back();
  closed_.push_back(std::exchange(open_, {}));
  open_.start = end;
  sums_ = {};
  notes_ = {};
  open_frames_ = 0;
}

}  // namespace chordcl::dsp
