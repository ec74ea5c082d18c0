#include "dsp/opencl/load.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <future>

#include "device/emulated.hpp"
#include "dsp/known_answer.hpp"
#include "embedded/kernels.hpp"
#include "opencl/backend.hpp"

namespace chordcl::dsp {
namespace {

/// With groups of at most `largest_group` work-items.
Variant fastest_variant(const opencl::Device& device, const Model& model,
                        std::size_t largest_group) {
  // A block keeps two slabs of each component in local memory, of which OpenCL promises only 32 KB.
  const auto tile_within = [&](int most) {
    const std::size_t frame_bytes = 2 * kComponents * (model.channels + 8) * sizeof(float);
    return std::clamp(static_cast<int>(device.local_memory_bytes() / frame_bytes), 1, most);
  };
  const int group = static_cast<int>(std::bit_floor(std::min<std::size_t>(largest_group, 256)));
  const bool is_cpu = device.info.type == DeviceType::Cpu && !device::is_emulated(device.info);
  if (is_cpu || group < 32) return {.tile = tile_within(6)};
  Variant variant{.frame_group = std::min(group, 64),
                  .network_group = group,
                  .tile = tile_within(4),
                  .ring = 1024};
  constexpr unsigned kAmpere = 8;
  if (device.nvidia_generation() >= kAmpere) {
    variant.tile = 8;
    // A work-item for each pair of channels of each frame.
    variant.network_group = std::min(group, variant.tile * model.channels / 2);
    variant.half_precision = variant.tensor_cores = 1;
  }
  return variant;
}

opencl::Program build_kernels(const opencl::Context& context, const ShippedModel& shipped,
                              const Variant& variant, const BuildCallbacks& callbacks) {
  const std::vector<opencl::SourceFile> files{{"shapes", shipped.shapes}, CHORDCL_KERNEL_FILES};
  // Subnormal numbers are slow on a CPU, and a fading note makes many.
  return {
      context,
      files,
      {"-cl-denorms-are-zero " + variant.flags(), opencl::Cache::of_user(), callbacks.on_building}};
}

/// The verdict is kept with the binary: empty, or what was wrong.
void check_once(const opencl::Program& program, const ShippedModel& shipped,
                const std::shared_ptr<const LoadedModel>& loaded) {
  const opencl::Cache cache = opencl::Cache::of_user();
  const std::string key = "verdict " + program.identity() + std::string(shipped.name);
  std::optional fault = program.was_cached() ? cache.load(key) : std::nullopt;
  if (!fault) {
    fault = check_known_answer(shipped, loaded);
    cache.store(key, *fault);
  }
  if (!fault->empty()) throw DeviceError("the driver computes wrong results: " + *fault);
}

}  // namespace

std::shared_ptr<const LoadedModel> load_opencl(const ShippedModel& shipped,
                                               const opencl::Device& device,
                                               std::string_view settings,
                                               const BuildCallbacks& callbacks) {
  if (!device.info.fault.empty()) throw DeviceError(device.info.fault);
  const Model model(shipped.prepared);
  const opencl::Context context({device}, {.on_error = callbacks.on_message});
  // Only the compiler can tell that a kernel's registers allow less than the device does.
  for (std::size_t limit = device.largest_group();;) {
    const Variant variant = fastest_variant(device, model, limit).with(settings);
    auto preparing =
        std::async(std::launch::async, prepare_weights, shipped.trained, variant.precision());
    const opencl::Program program = build_kernels(context, shipped, variant, callbacks);
    if (const std::optional allowed = program.exceeded_group_limit()) {
      if (*allowed >= std::exchange(limit, *allowed)) {
        throw DeviceError(fmt::format("a kernel allows groups of only {} work-items", limit));
      }
      continue;
    }
    const auto loaded =
        std::make_shared<LoadedModel>("", variant, opencl::as_device(program), preparing.get());
    loaded->log = fmt::format("build log for {}, with {}:\n{}", device.info.name, variant.flags(),
                              program.log().empty() ? "(empty)" : program.log());
    check_once(program, shipped, loaded);
    return loaded;
  }
}

}  // namespace chordcl::dsp
