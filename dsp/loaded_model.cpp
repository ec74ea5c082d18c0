#include "dsp/loaded_model.hpp"

#include <fmt/core.h>

#include "embedded/kernels.hpp"

namespace chordcl::dsp {
namespace {

std::string shape_definitions(const Model& model) {
  std::string text = "#define OFFSETS ";
  for (const int offset : model.offsets) text += fmt::format("{},", offset);
  const auto define = [&](const char* name, auto value) {
    text += fmt::format("\n#define {} {}", name, value);
  };
  define("OFFSET_COUNT", model.offsets.size());
  define("RATE", kSampleRate);
  define("DECIMATION_TAPS", model["decimation_filter"].size());
  define("DECIMATION_TILE", kDecimationTile);
  define("BASS_FIRST", kBassNotes.first);
  define("BASS_NOTES", kBassNotes.count);
  define("TREBLE_FIRST", kTrebleNotes.first);
  define("TREBLE_NOTES", kTrebleNotes.count);
  define("CHROMA_FIRST", kChromaNotes.first);
  define("CHROMA_NOTES", kChromaNotes.count);
  define("HIDDEN", whole_panels(model.hidden));
  define("CHANNELS", model.channels);
  return text;
}

opencl::Program build_kernels(const opencl::Context& context, const Model& model,
                              const Variant& variant, const BuildCallbacks& callbacks) {
  const std::string shapes = shape_definitions(model);
  const std::vector<opencl::SourceFile> files{{"shapes", shapes}, CHORDCL_KERNEL_FILES};
  // Denormal numbers are slow on a CPU, and a fading note makes many.
  opencl::Program program(
      context, files,
      {"-cl-denorms-are-zero " + variant.flags(), opencl::Cache::of_user(), callbacks.on_building});
  if (callbacks.on_log) {
    callbacks.on_log(fmt::format("build log for {}, with {}:\n{}",
                                 context.devices().front().info.name, variant.flags(),
                                 program.log().empty() ? "(empty)" : program.log()));
  }
  return program;
}

std::vector<std::vector<Layer>> all_layers(const Model& model, bool half_precision) {
  std::vector<std::vector<Layer>> networks(model.networks);
  for (int network = 0; network < model.networks; ++network) {
    networks[network] = network_layers(model, network, half_precision);
  }
  return networks;
}

}  // namespace

LoadedModel::LoadedModel(Model trained, const opencl::Device& device, const Variant& chosen,
                         const BuildCallbacks& callbacks)
    : model(std::move(trained)),
      variant(chosen),
      prepared_(
          std::async(std::launch::async, all_layers, std::cref(model), variant.half_precision)),
      context({device}, {.on_error = callbacks.on_log}),
      program(build_kernels(context, model, variant, callbacks)) {
  for (const std::vector<Layer>& network : prepared_.get()) {
    layers.emplace_back();
    for (const Layer& layer : network) layers.back().emplace_back(context, layer);
  }
}

}  // namespace chordcl::dsp
