#include "dsp/loaded_model.hpp"

#include <fmt/core.h>

#include "builtin/builtin.hpp"
#include "chordcl/errors.hpp"

namespace chordcl::dsp {

LoadedModel::LoadedModel(Model trained, const Variant& chosen,
                         std::unique_ptr<device::Device> started,
                         const std::vector<std::vector<Layer>>& prepared)
    : model(std::move(trained)), variant(chosen), device(std::move(started)) {
  for (const std::vector<Layer>& network : prepared) {
    layers.emplace_back();
    for (const auto& [matrices, vectors] : network) {
      layers.back().push_back({{*device, matrices}, {*device, vectors}});
    }
  }
}

std::shared_ptr<const LoadedModel> load_builtin(const ShippedModel& shipped,
                                                std::string_view settings) {
  if (needs_compiler(settings)) {
    throw DeviceError(fmt::format("the built-in device cannot be rebuilt with '{}'", settings));
  }
  Variant variant = Variant().with(settings);
  const builtin::Code& code = builtin::choose_code(shipped.code, variant.vectors);
  variant.tile = code.tile;
  Model model(shipped.safetensors);
  const auto layers = prepare_layers(model, variant.half_precision);
  const auto loaded =
      std::make_shared<LoadedModel>(std::move(model), variant, builtin::start(code), layers);
  loaded->log = fmt::format("build log for builtin, with {}:\n(compiled ahead, for {}-bit vectors)",
                            variant.flags(), code.vector_bits);
  return loaded;
}

}  // namespace chordcl::dsp
