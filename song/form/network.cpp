#include "song/form/network.hpp"

#include <algorithm>
#include <limits>

#include "embedded/form_weights.hpp"

namespace chordcl::form {
namespace {

/// For each bar, its state, those `reach` bars either side, and those of its two sets of links.
Matrix with_neighbours(const Matrix& state, const Cues& cues, int reach) {
  Matrix inputs(state.rows, 5 * state.columns);
  for (int bar = 0; bar < state.rows; ++bar) {
    const auto add = [&](int part, int other, float weight) {
      if (other < 0 || other >= state.rows) return;
      add_scaled(inputs[bar].subspan(part * state.columns), state[other], weight);
    };
    for (int part = 0; part < 3; ++part) add(part, bar + (part - 1) * reach, 1);
    for (int link = 0; link < cues.links.columns; ++link) {
      add(3 + link / Cues::kLinksEachWay, static_cast<int>(cues.links[bar][link]),
          cues.link_weights[bar][link]);
    }
  }
  return inputs;
}

}  // namespace

const tensors::Tensors& shipped_weights() {
  static const tensors::Tensors weights = tensors::read(embedded::form_weights());
  return weights;
}

BarScores score_bars(const tensors::Tensors& weights, const Cues& cues) {
  Matrix state = perceptron(weights, "cues", cues.values);
  int block = 0;
  for (const float reach : weights.at("reaches").values) {
    const Matrix change = perceptron(weights, "blocks." + std::to_string(block++),
                                     with_neighbours(state, cues, static_cast<int>(reach)));
    add_scaled(state.values, change.values, 1);
  }
  BarScores scores{linear(weights, "starts", state), linear(weights, "ends", state),
                   linear(weights, "bar_names", state)};
  for (int bar = 0; bar < state.rows; ++bar) softmax(scores.names[bar]);
  return scores;
}

std::vector<Stretch> best_sections(const BarScores& scores) {
  const int bars = scores.starts.rows;
  std::vector<float> best(bars + 1, std::numeric_limits<float>::lowest());
  std::vector<int> last_length(bars + 1, 1);
  best[0] = 0;
  for (int end = 1; end <= bars; ++end) {
    // Only a pickup or a count-in stands alone. Any other odd bar belongs to a neighbour.
    for (int length = std::min(end, 2); length <= std::min(end, scores.starts.columns); ++length) {
      const float score = best[end - length] + scores.starts[end - length][length - 1] +
                          scores.ends[end - 1][length - 1];
      if (score <= best[end]) continue;
      best[end] = score;
      last_length[end] = length;
    }
  }
  std::vector<Stretch> sections;
  for (int end = bars; end > 0; end -= last_length[end]) {
    sections.push_back({end - last_length[end], end});
  }
  std::ranges::reverse(sections);
  return sections;
}

}  // namespace chordcl::form
