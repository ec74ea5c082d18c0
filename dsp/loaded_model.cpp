#include "dsp/loaded_model.hpp"

#include <fmt/core.h>

#include "builtin/builtin.hpp"
#include "chordcl/errors.hpp"

namespace chordcl::dsp {

LoadedModel::LoadedModel(std::string_view compiled_in, const Variant& chosen,
                         std::unique_ptr<device::Device> started, std::string prepared)
    : weights(std::move(prepared)),
      model(weights.empty() ? compiled_in : weights),
      variant(chosen),
      device(std::move(started)),
      layers(model.networks) {
  for (int network = 0; network < model.networks; ++network) {
    for (std::size_t layer = 0; layer < model.dilations.size() + 2; ++layer) {
      const auto buffer = [&](const char* part) -> device::Buffer<std::byte> {
        const std::span bytes =
            model.stored.at(fmt::format("{}.{}.{}", network, layer, part)).bytes;
        return {device->refer_to(std::as_bytes(bytes)), bytes.size()};
      };
      layers[network].push_back({buffer("matrices"), buffer("vectors")});
    }
  }
}

std::shared_ptr<const LoadedModel> load_builtin(const ShippedModel& shipped,
                                                std::string_view settings) {
  if (needs_compiler(settings)) {
    throw DeviceError(fmt::format("the built-in device cannot be rebuilt with '{}'", settings));
  }
  Variant variant = Variant().with(settings);
  const builtin::Code& code = builtin::choose_code(shipped.code, variant.level);
  variant.tile = code.tile;
  variant.integers = CHORDCL_INTEGERS;
  const auto loaded =
      std::make_shared<LoadedModel>(shipped.prepared, variant, builtin::start(code));
  loaded->log = fmt::format("build log for builtin, with {}:\n(compiled ahead, for {})",
                            variant.flags(), builtin::name_of(code));
  return loaded;
}

}  // namespace chordcl::dsp
