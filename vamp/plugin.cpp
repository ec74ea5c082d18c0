// Vamp's C interface. Its header is all that is needed of the SDK, on any system.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <new>

#include "vamp/block_stream.hpp"
#include "vamp/feature_set.hpp"

namespace chordcl::vamp {
namespace {

enum Parameter { kVocabulary, kTuningMode, kTuningHz };

std::array<const char*, 4> vocabulary_names{"Major and minor", "With sevenths", "Full"};
std::array<const char*, 3> tuning_names{"Estimated", "As given below"};

const std::array kParameters{
    VampParameterDescriptor{"vocabulary", "Vocabulary", "The chords to choose from", "", 0, 2, 2, 1,
                            1, vocabulary_names.data()},
    VampParameterDescriptor{"fixedtuning", "Tuning", "Whether A4 is estimated or given", "", 0, 1,
                            0, 1, 1, tuning_names.data()},
    VampParameterDescriptor{"tuning", "A4", "The frequency of A4, unless it is estimated", "Hz",
                            390, 495, 440, 0, 0, nullptr},
};

/// No exception may reach the host, and Vamp has no other way to give a cause.
bool attempt(const auto& step) noexcept try {
  step();
  return true;
} catch (const std::exception& error) {
  std::fprintf(stderr, "chordcl: %s\n", error.what());
  return false;
}

class Plugin {
 public:
  explicit Plugin(float sample_rate) : rate_(sample_rate) {
    std::ranges::transform(kParameters, values_.begin(), &VampParameterDescriptor::defaultValue);
  }

  [[nodiscard]] float parameter(std::size_t index) const {
    return index < values_.size() ? values_[index] : 0;
  }

  void set_parameter(std::size_t index, float value) {
    if (index >= values_.size() || std::isnan(value)) return;
    const VampParameterDescriptor& limits = kParameters[index];
    values_[index] = std::clamp(limits.isQuantized ? std::round(value) : value, limits.minValue,
                                limits.maxValue);
  }

  bool initialise(BlockLayout layout) {
    layout_ = layout;
    return reset();
  }

  bool reset() {
    origin_.reset();
    stream_.reset();
    return layout_ && attempt([&] { stream_.emplace(rate_, *layout_, options()); });
  }

  /// Keys, bars and the spelling of chords take the whole recording, so nothing is known yet.
  VampFeatureList* process(const float* const* block, double time) {
    if (!origin_) origin_ = time;
    if (stream_ && !attempt([&] { stream_->push(block); })) stream_.reset();
    return nothing_.lists();
  }

  VampFeatureList* finish() {
    const bool heard = stream_ && origin_ && attempt([&] {
                         results_ = FeatureSet(arrange(stream_->finish()), *origin_);
                       });
    stream_.reset();
    return (heard ? results_ : nothing_).lists();
  }

 private:
  [[nodiscard]] AnalysisOptions options() const {
    AnalysisOptions options{.chroma = true};
    options.vocabulary = static_cast<music::Vocabulary>(static_cast<int>(values_[kVocabulary]));
    if (values_[kTuningMode] > 0) options.tuning_hz = values_[kTuningHz];
    return options;
  }

  float rate_;
  std::array<float, kParameters.size()> values_{};
  std::optional<BlockLayout> layout_;
  std::optional<BlockStream> stream_;
  std::optional<double> origin_;
  FeatureSet nothing_;
  FeatureSet results_;
};

Plugin& plugin(VampPluginHandle handle) { return *static_cast<Plugin*>(handle); }

template <unsigned kValue>
unsigned constant(VampPluginHandle) {
  return kValue;
}

std::array parameter_list{&kParameters[kVocabulary], &kParameters[kTuningMode],
                          &kParameters[kTuningHz]};

const VampPluginDescriptor kDescriptor{
    .vampApiVersion = VAMP_API_VERSION,
    .identifier = "chordcl",
    .name = "chordcl",
    .description = "Hears the chords, key, beats, bars and sections of a recording",
    .maker = "The chordcl authors",
    .pluginVersion = 1,
    .copyright = "MIT licence",
    .parameterCount = kParameters.size(),
    .parameters = parameter_list.data(),
    .programCount = 0,
    .programs = nullptr,
    .inputDomain = vampTimeDomain,
    .instantiate = [](const VampPluginDescriptor*, float rate) -> VampPluginHandle {
      return new (std::nothrow) Plugin(rate);
    },
    .cleanup = [](VampPluginHandle handle) { delete static_cast<Plugin*>(handle); },
    .initialise = [](VampPluginHandle handle, unsigned channels, unsigned step,
                     unsigned size) -> int {
      return plugin(handle).initialise({channels, step, size});
    },
    .reset = [](VampPluginHandle handle) { plugin(handle).reset(); },
    .getParameter = [](VampPluginHandle handle,
                       int index) { return plugin(handle).parameter(index); },
    .setParameter = [](VampPluginHandle handle, int index,
                       float value) { plugin(handle).set_parameter(index, value); },
    .getCurrentProgram = constant<0>,
    .selectProgram = [](VampPluginHandle, unsigned) {},
    .getPreferredStepSize = constant<4096>,
    .getPreferredBlockSize = constant<4096>,
    .getMinChannelCount = constant<1>,
    .getMaxChannelCount = constant<64>,
    .getOutputCount = [](VampPluginHandle) { return static_cast<unsigned>(outputs().size()); },
    .getOutputDescriptor = [](VampPluginHandle, unsigned index) -> VampOutputDescriptor* {
      if (index >= outputs().size()) return nullptr;
      return new (std::nothrow) VampOutputDescriptor(outputs()[index].descriptor);
    },
    .releaseOutputDescriptor = [](VampOutputDescriptor* descriptor) { delete descriptor; },
    .process =
        [](VampPluginHandle handle, const float* const* block, int seconds, int nanoseconds) {
          return plugin(handle).process(block, seconds + nanoseconds / 1e9);
        },
    .getRemainingFeatures = [](VampPluginHandle handle) { return plugin(handle).finish(); },
    .releaseFeatureSet = [](VampFeatureList*) {},
};

}  // namespace
}  // namespace chordcl::vamp

const VampPluginDescriptor* vampGetPluginDescriptor(unsigned hostApiVersion, unsigned index) {
  return hostApiVersion >= 1 && index == 0 ? &chordcl::vamp::kDescriptor : nullptr;
}
