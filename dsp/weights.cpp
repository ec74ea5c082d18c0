#include "dsp/weights.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <span>

#include "chordcl/music/chord.hpp"
#include "tensors/half.hpp"

namespace chordcl::dsp {
namespace {

using music::kPitchClasses;
using Values = std::vector<float>;

/// Lengthens each row with zeros.
Values widened(const Values& rows, std::size_t width, std::size_t new_width) {
  Values wide(rows.size() / width * new_width);
  for (std::size_t row = 0; row < rows.size() / width; ++row) {
    std::copy_n(&rows[row * width], width, &wide[row * new_width]);
  }
  return wide;
}

/// Where `mma` wants a weight among the 16 x 16 of its fragment.
int fragment_place(int row, int column) {
  const int work_item = column / 2 * 4 + row / 4;
  return work_item * 8 + row % 4 / 2 * 4 + column % 2 * 2 + row % 2;
}

class LayerWriter {
 public:
  explicit LayerWriter(bool half_precision) : half_precision_(half_precision) {}

  void add_vector(const Values& values) {
    layer_.vectors.insert(layer_.vectors.end(), values.begin(), values.end());
  }

  /// Panel after panel.
  void add_matrix(const Values& matrix, int columns) {
    Values panels;
    panels.reserve(matrix.size());
    for (int panel = 0; panel < columns; panel += kPanel) {
      for (std::size_t at = panel; at < matrix.size(); at += columns) {
        panels.insert(panels.end(), &matrix[at], &matrix[at] + kPanel);
      }
    }
    if (!half_precision_) return append(panels);
    std::vector<tensors::Half> halves(panels.size());
    for (std::size_t at = 0; at < panels.size(); ++at) {
      const int inner = static_cast<int>(at % (kPanel * kPanel));
      halves[at - inner + fragment_place(inner / kPanel, inner % kPanel)] =
          tensors::to_half(panels[at]);
    }
    append(halves);
  }

  /// With A and B the cosine and sine sums of the taps, a frequency's cosine part c and sine part s
  /// become c A + s B and s A - c B: that is (c + s) A, plus s (B - A) or c (-B - A).
  void add_circular(const Values& taps, int columns) {
    const auto add_mix = [&](int frequency, double cosine, double sine) {
      Values mix(taps.size() / kPitchClasses);
      for (int tap = 0; tap < kPitchClasses; ++tap) {
        const double angle = 2 * std::numbers::pi * frequency * tap / kPitchClasses;
        const auto share =
            static_cast<float>((cosine * std::cos(angle) + sine * std::sin(angle)) / kPitchClasses);
        const float* from = &taps[tap * mix.size()];
        for (std::size_t at = 0; at < mix.size(); ++at) mix[at] += share * from[at];
      }
      add_matrix(mix, columns);
    };
    add_mix(0, 1, 0);
    add_mix(kPitchClasses / 2, 1, 0);
    for (int frequency = 1; frequency < kPitchClasses / 2; ++frequency) {
      add_mix(frequency, 2, 0);
      add_mix(frequency, -2, 2);
      add_mix(frequency, -2, -2);
    }
  }

  Layer finish() { return std::move(layer_); }

 private:
  template <typename Value>
  void append(const std::vector<Value>& values) {
    const auto bytes = std::as_bytes(std::span(values));
    layer_.matrices.insert(layer_.matrices.end(), bytes.begin(), bytes.end());
  }

  bool half_precision_;
  Layer layer_;
};

Layer chroma_layer(const Model& model, int network, bool half_precision) {
  const int hidden = whole_panels(model.hidden);
  LayerWriter writer(half_precision);
  // In half precision each offset has eight inputs, of which the last two are unused.
  const Values gather = widened(model.weights(network, "chroma.gather"), model.hidden, hidden);
  writer.add_matrix(half_precision ? widened(gather, 6 * hidden, 8 * hidden) : gather, hidden);
  Values expand = model.weights(network, "chroma.expand");
  expand.resize(hidden * model.channels);
  writer.add_matrix(expand, model.channels);
  writer.add_vector(widened(model.weights(network, "chroma.gather_bias"), model.hidden, hidden));
  writer.add_vector(model.weights(network, "chroma.expand_bias"));
  writer.add_vector(model.weights(network, "chroma.gain"));
  return writer.finish();
}

Layer block_layer(const Model& model, int network, std::size_t index, bool half_precision) {
  const std::string block = "blocks." + std::to_string(index);
  LayerWriter writer(half_precision);
  writer.add_circular(model.weights(network, block + ".circular"), model.channels);
  writer.add_matrix(model.weights(network, block + ".direct"), model.channels);
  writer.add_matrix(model.weights(network, block + ".output"), model.channels);
  writer.add_vector(model.weights(network, block + ".temporal"));
  writer.add_vector(model.weights(network, block + ".bias"));
  return writer.finish();
}

Layer head_layer(const Model& model, int network, bool half_precision) {
  const auto share_of = [&](const char* name, int terms = 1) {
    Values values = model.weights(network, name);
    for (float& value : values) value /= static_cast<float>(model.networks * terms);
    return values;
  };
  LayerWriter writer(half_precision);
  writer.add_circular(share_of("head.circular"), kPanel);
  // Its input is the sum over the roots, not their mean.
  writer.add_matrix(widened(share_of("head.pooled", kPitchClasses), 2, kPanel), kPanel);
  writer.add_vector(share_of("head.bias"));
  writer.add_vector(share_of("head.pooled_bias"));
  return writer.finish();
}

}  // namespace

std::vector<std::vector<Layer>> prepare_layers(const Model& model, bool half_precision) {
  std::vector<std::vector<Layer>> networks(model.networks);
  for (int network = 0; std::vector<Layer> & layers : networks) {
    layers.push_back(chroma_layer(model, network, half_precision));
    for (std::size_t index = 0; index < model.dilations.size(); ++index) {
      layers.push_back(block_layer(model, network, index, half_precision));
    }
    layers.push_back(head_layer(model, network++, half_precision));
  }
  return networks;
}

}  // namespace chordcl::dsp
