#include "dsp/weights.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <deque>

#include "dsp/layer_writer.hpp"
#include "tensors/safetensors.hpp"

namespace chordcl::dsp {
namespace {

using Values = std::vector<float>;

constexpr int kRoots = 12;
// As in the kernels: the largest integer input, the largest value of a spectrum, and how much
// larger than the values around the circle their Fourier components can be, by length.
constexpr float kFullScale = 32000;
constexpr float kSpectrumBound = 3.25F;
constexpr float kComponentGain = 3.5F;

/// Lengthens each row with zeros.
Values widened(const Values& rows, std::size_t width, std::size_t new_width) {
  Values wide(rows.size() / width * new_width);
  for (std::size_t row = 0; row < rows.size() / width; ++row) {
    std::copy_n(&rows[row * width], width, &wide[row * new_width]);
  }
  return wide;
}

/// For inputs that come multiplied by `inputs`, and outputs that are to be by `outputs`. The rows
/// go through the inputs again and again.
Values rescaled(Values matrix, const Values& inputs, const Values& outputs) {
  for (std::size_t at = 0, row = 0; at < matrix.size(); ++row) {
    const float factor = 1 / inputs[row % inputs.size()];
    for (const float output : outputs) matrix[at++] *= output * factor;
  }
  return matrix;
}

/// The length of each column, with each row weighted.
Values column_lengths(const Values& matrix, const float* weights, std::size_t width) {
  Values lengths(width);
  for (std::size_t row = 0; row < matrix.size() / width; ++row) {
    const float weight = weights ? weights[row % width] : 1;
    for (std::size_t column = 0; column < width; ++column) {
      const float value = matrix[row * width + column] * weight;
      lengths[column] += value * value;
    }
  }
  for (float& length : lengths) length = std::sqrt(length);
  return lengths;
}

/// One network's layers. Every input of an integer product is scaled so that the largest value it
/// can possibly have just fits. The weights before and after it do and undo that, which a ReLU
/// between them allows.
class LayerMaker {
 public:
  LayerMaker(const tensors::Tensors& trained, int network, Precision precision)
      : trained_(trained),
        prefix_("networks." + std::to_string(network) + "."),
        precision_(precision),
        channels_(trained.at(prefix_ + "chroma.expand").shape.at(1)),
        normal_bound_(std::sqrt(static_cast<float>(kRoots * channels_))) {}

  [[nodiscard]] LayerWriter chroma() const {
    const int used = trained_.at(prefix_ + "chroma.expand").shape.at(0);
    const int hidden = whole_panels(used);
    Values gather = widened(get("chroma.gather"), used, hidden);
    const Values bias = widened(get("chroma.gather_bias"), used, hidden);
    Values bounds(hidden);
    for (std::size_t at = 0; at < bias.size(); ++at) {
      bounds[at % hidden] = std::max(bounds[at % hidden], bias[at]);
    }
    for (std::size_t at = 0; at < gather.size(); ++at) {
      bounds[at % hidden] += std::max(gather[at], 0.F) * kSpectrumBound;
    }
    const Values scales = scales_for(bounds);
    gather = rescaled(gather, scales_for({kSpectrumBound}), scales);
    // Unused inputs fill up each offset's two bands, or each band's three values.
    if (precision_ == Precision::Half) gather = widened(gather, 6 * hidden, 8 * hidden);
    if (precision_ == Precision::Integer) gather = widened(gather, 3 * hidden, 4 * hidden);
    Values expand = get("chroma.expand");
    expand.resize(hidden * channels_);

    LayerWriter writer(precision_);
    writer.add_matrix(gather, hidden);
    writer.add_matrix(rescaled(expand, scales, Values(channels_, 1)), channels_);
    writer.add_vector(rescaled(bias, {1}, scales));
    writer.add_vector(get("chroma.expand_bias"));
    writer.add_vector(get("chroma.gain"));
    return writer;
  }

  [[nodiscard]] LayerWriter block(std::size_t index) const {
    const std::string block = "blocks." + std::to_string(index) + ".";
    const Values &circular = get(block + "circular"), &direct = get(block + "direct"),
                 &temporal = get(block + "temporal"), &bias = get(block + "bias");
    const auto [smooth, hidden] = block_scales(circular, direct, temporal, bias);
    LayerWriter writer(precision_);
    writer.add_circular(rescaled(circular, smooth, hidden), channels_);
    writer.add_matrix(rescaled(direct, scales_for({normal_bound_}), hidden), channels_);
    writer.add_matrix(rescaled(get(block + "output"), hidden, Values(channels_, 1)), channels_);
    writer.add_vector(rescaled(temporal, {1}, smooth));
    writer.add_vector(rescaled(bias, {1}, hidden));
    return writer;
  }

  /// With its share of the mean over the networks.
  [[nodiscard]] LayerWriter head(int networks) const {
    const Values shares(kPanel, 1.F / static_cast<float>(networks));
    const float scale = scales_for({kComponentGain * normal_bound_}).front();
    LayerWriter writer(precision_);
    writer.add_circular(rescaled(get("head.circular"), {scale}, shares), kPanel);
    // Its input is the sum over the roots, not their mean.
    writer.add_matrix(rescaled(widened(get("head.pooled"), 2, kPanel), {scale * kRoots}, shares),
                      kPanel);
    writer.add_vector(rescaled(get("head.bias"), {1}, shares));
    writer.add_vector(rescaled(widened(get("head.pooled_bias"), 2, kPanel), {1}, shares));
    return writer;
  }

 private:
  [[nodiscard]] const Values& get(const std::string& name) const {
    return trained_.at(prefix_ + name).values;
  }

  [[nodiscard]] Values scales_for(Values bounds) const {
    for (float& bound : bounds) {
      bound = precision_ == Precision::Integer ? kFullScale / std::max(bound, 1e-6F) : 1;
    }
    return bounds;
  }

  /// Of the smoothed and of the hidden channels. A sum of products is at most the length of the
  /// weights times that of the inputs, and normalising fixes the latter.
  [[nodiscard]] std::array<Values, 2> block_scales(const Values& circular, const Values& direct,
                                                   const Values& temporal,
                                                   const Values& bias) const {
    Values smooth(channels_), hidden = column_lengths(direct, nullptr, channels_);
    for (std::size_t tap = 0; precision_ == Precision::Integer && tap < temporal.size();
         tap += channels_) {
      const Values lengths = column_lengths(circular, &temporal[tap], channels_);
      for (int channel = 0; channel < channels_; ++channel) {
        smooth[channel] += std::abs(temporal[tap + channel]) * kComponentGain * normal_bound_;
        hidden[channel] += lengths[channel];
      }
    }
    for (int channel = 0; channel < channels_; ++channel) {
      hidden[channel] = hidden[channel] * normal_bound_ + std::abs(bias[channel]);
    }
    return {scales_for(smooth), scales_for(hidden)};
  }

  const tensors::Tensors& trained_;
  std::string prefix_;
  Precision precision_;
  int channels_;
  float normal_bound_;
};

}  // namespace

std::string prepare_weights(std::string_view trained, Precision precision) {
  const tensors::Tensors values = tensors::read(trained);
  const int networks = static_cast<int>(values.at("networks").values.at(0));
  const std::size_t blocks = values.at("dilations").values.size();
  std::deque<LayerWriter> layers;
  // The layers come first, where their sizes keep each other aligned.
  std::vector<std::pair<std::string, tensors::Stored>> prepared;
  const auto add = [&](const std::string& name, const std::string& bytes) {
    prepared.emplace_back(name, tensors::Stored{"U8", {static_cast<int>(bytes.size())}, bytes});
  };
  for (int network = 0; network < networks; ++network) {
    const LayerMaker maker(values, network, precision);
    for (std::size_t layer = 0; layer < blocks + 2; ++layer) {
      layers.push_back(layer == 0        ? maker.chroma()
                       : layer <= blocks ? maker.block(layer - 1)
                                         : maker.head(networks));
      const std::string name = std::to_string(network) + "." + std::to_string(layer);
      add(name + ".matrices", layers.back().matrices);
      add(name + ".vectors", layers.back().vectors);
    }
  }
  for (const auto& [name, stored] : tensors::index(trained)) {
    if (!name.starts_with("networks.")) prepared.emplace_back(name, stored);
  }
  const std::vector<int>& widths = values.at("networks.0.chroma.expand").shape;
  prepared.emplace_back(
      "widths",
      tensors::Stored{"I32", {2}, {reinterpret_cast<const char*>(widths.data()), 2 * sizeof(int)}});
  return tensors::write(prepared);
}

}  // namespace chordcl::dsp
