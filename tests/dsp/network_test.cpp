#include "tests/dsp/rig.hpp"

namespace chordcl::test {
namespace {

/// Twelve pitch classes of channels, or a spectrum.
using State = std::vector<double>;

/// With the weights as training exports them.
struct Trained : dsp::Model {
  explicit Trained(const dsp::ShippedModel& shipped)
      : dsp::Model(shipped.prepared), tensors(tensors::read(shipped.trained)) {}

  [[nodiscard]] const std::vector<float>& weights(int network, const std::string& name) const {
    return tensors.at("networks." + std::to_string(network) + "." + name).values;
  }

  tensors::Tensors tensors;
};

/// sums += inputs * matrix
void add_product(double* sums, int width, const double* inputs, int depth, const float* matrix) {
  for (int k = 0; k < depth; ++k) {
    for (int column = 0; column < width; ++column)
      sums[column] += inputs[k] * matrix[k * width + column];
  }
}

State normalised(State state) {
  double squares = 0;
  for (const double value : state) squares += value * value;
  for (double& value : state) value /= std::sqrt(squares / state.size() + 1e-5);
  return state;
}

State circular(const State& state, const std::vector<float>& taps, const std::vector<float>& bias) {
  const int depth = static_cast<int>(state.size() / 12), width = static_cast<int>(bias.size());
  State result;
  for (int p = 0; p < 12; ++p) {
    result.insert(result.end(), bias.begin(), bias.end());
    for (int k = 0; k < 12; ++k) {
      add_product(&result[p * width], width, &state[(p + k) % 12 * depth], depth,
                  &taps[k * depth * width]);
    }
  }
  return result;
}

State chroma(const Trained& model, int network, const State& spectrum) {
  State result(12 * model.channels);
  for (int note = 0; note < dsp::kChromaNotes.count; ++note) {
    State inputs;
    for (const int offset : model.offsets) {
      int band_start = 0;
      for (const auto [first, count] : {dsp::kBassNotes, dsp::kTrebleNotes}) {
        const int source = dsp::kChromaNotes.first + note + offset - first;
        for (int third = 0; third < 3; ++third) {
          inputs.push_back(source >= 0 && source < count ? spectrum[band_start + 3 * source + third]
                                                         : 0);
        }
        band_start += 3 * count;
      }
    }
    const float* bias = &model.weights(network, "chroma.gather_bias")[note * model.hidden];
    State hidden(bias, bias + model.hidden);
    add_product(hidden.data(), model.hidden, inputs.data(), static_cast<int>(inputs.size()),
                model.weights(network, "chroma.gather").data());
    for (double& value : hidden) value = std::max(value, 0.);
    State wide(model.weights(network, "chroma.expand_bias").begin(),
               model.weights(network, "chroma.expand_bias").end());
    add_product(wide.data(), model.channels, hidden.data(), model.hidden,
                model.weights(network, "chroma.expand").data());
    const float* gain = &model.weights(network, "chroma.gain")[note * model.channels];
    for (int c = 0; c < model.channels; ++c)
      result[note % 12 * model.channels + c] += std::max(wide[c], 0.) * gain[c];
  }
  return result;
}

State block(const Trained& model, int network, std::size_t index, const std::vector<State>& states,
            int frame) {
  const auto weights = [&](const char* name) -> const std::vector<float>& {
    return model.weights(network, "blocks." + std::to_string(index) + "." + name);
  };
  const int channels = model.channels;
  State smooth(12 * channels);
  for (int tap = 0; tap < dsp::kTemporalTaps; ++tap) {
    const int source = frame + (tap - model.taps_before) * model.dilations[index];
    if (source < 0 || source >= std::ssize(states)) continue;
    const State normal = normalised(states[source]);
    const float* temporal = &weights("temporal")[tap * channels];
    for (int at = 0; at < 12 * channels; ++at) smooth[at] += normal[at] * temporal[at % channels];
  }
  const State normal = normalised(states[frame]);
  State hidden = circular(smooth, weights("circular"), weights("bias"));
  State result = states[frame];
  for (int at = 0; at < 12 * channels; at += channels) {
    add_product(&hidden[at], channels, &normal[at], channels, weights("direct").data());
    for (int c = 0; c < channels; ++c) hidden[at + c] = std::max(hidden[at + c], 0.);
    add_product(&result[at], channels, &hidden[at], channels, weights("output").data());
  }
  return result;
}

State head(const Trained& model, int network, const State& state) {
  const State normal = normalised(state);
  State result = circular(normal, model.weights(network, "head.circular"),
                          model.weights(network, "head.bias"));
  State mean(model.channels);
  for (std::size_t at = 0; at < normal.size(); ++at) mean[at % mean.size()] += normal[at] / 12;
  result.insert(result.end(), model.weights(network, "head.pooled_bias").begin(),
                model.weights(network, "head.pooled_bias").end());
  add_product(&result[result.size() - 2], 2, mean.data(), model.channels,
              model.weights(network, "head.pooled").data());
  return result;
}

void check_network(const dsp::ShippedModel& shipped, std::string_view changes = "",
                   const Samples& clip = music_clip()) {
  const Model loaded = load_model(shipped, changes);
  const Trained model(shipped);
  const double tolerance = loaded->variant.precision() == dsp::Precision::Single ? 1e-5 : 2e-3;
  OneBlock run(loaded, {}, clip);
  const auto spectrum = run.rows(run.chain.spectrum.compressed, dsp::kPitches);
  const std::vector scores = download(run.tape, run.chain.scores);
  std::vector<std::vector<std::vector<State>>> networks(model.networks);
  for (int network = 0; network < model.networks; ++network) {
    for (const auto& ring : run.chain.networks[network].states)
      networks[network].push_back(run.rows(ring, 12 * model.channels));
  }

  for (const int frame : {1, 53, run.frames - 1}) {
    INFO("frame " << frame);
    State mean(12 * dsp::kPanel + 2);
    for (int network = 0; network < model.networks; ++network) {
      INFO("network " << network);
      const auto& states = networks[network];
      CHECK(relative_error(states.front()[frame], chroma(model, network, spectrum[frame])) <
            tolerance);
      for (std::size_t index = 0; index < model.dilations.size(); ++index) {
        INFO("block " << index);
        const State expected = block(model, network, index, states[index], frame);
        CHECK(relative_error(states[index + 1][frame], expected) < tolerance);
      }
      const State logits = head(model, network, states.back()[frame]);
      for (std::size_t at = 0; at < mean.size(); ++at) mean[at] += logits[at] / model.networks;
    }
    std::vector<float> actual(mean.size());
    std::memcpy(actual.data(), &scores[frame], actual.size() * sizeof(float));
    CHECK(relative_error(actual, mean) < tolerance);
  }
}

}  // namespace

TEST_CASE("each layer of the network agrees with a plain reference") {
  check_network(dsp::file_weights());
  check_network(dsp::live_weights());
}

TEST_CASE("each layer in half precision agrees with a plain reference", "[opencl]") {
  check_network(dsp::file_weights(), kHalfWithClfft);
}

TEST_CASE("each instruction set that this processor has agrees with a plain reference", "[once]") {
  check_network(dsp::file_weights(), GENERATE("level=0", "level=1", "level=2"));
}

TEST_CASE("integers hold the largest values that sound can give", "[once]") {
  // One sinusoid straight out of silence has all of the power in a few bins.
  Samples clip(60 * dsp::kHop);
  const double step = GENERATE(0.03, 0.25, 1.7);
  for (int at = 52 * dsp::kHop; at < std::ssize(clip); ++at) clip[at] = 1e6 * std::sin(step * at);
  check_network(dsp::file_weights(), "", clip);
}

TEST_CASE("a driver's integer products agree with a plain reference", "[opencl]") {
  check_network(dsp::file_weights(),
                "frame_group=1,network_group=1,tile=2,half_precision=0,tensor_cores=0,integers=1");
}

}  // namespace chordcl::test
