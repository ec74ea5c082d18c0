#pragma once

#include "song/form/cues.hpp"

namespace chordcl::form {

/// What the network makes of each bar.
struct BarScores {
  /// Column `n`: the score of a section of `n + 1` bars that starts, or ends, with this bar.
  Matrix starts;
  Matrix ends;
  /// The probability of each name for the section that the bar is in.
  Matrix names;
};

/// Those of assets/model/form.safetensors.
const tensors::Tensors& shipped_weights();

BarScores score_bars(const tensors::Tensors& weights, const Cues& cues);

/// The sections with the highest sum of scores: Viterbi's path over their lengths.
std::vector<Stretch> best_sections(const BarScores& scores);

}  // namespace chordcl::form
