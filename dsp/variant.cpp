#include "dsp/variant.hpp"

#include <fmt/core.h>

#include <bit>
#include <cstdlib>
#include <map>
#include <sstream>
#include <stdexcept>

#include "opencl/platform.hpp"

namespace chordcl::dsp {
namespace {

bool is_sound(const Variant& variant) {
  const auto within = [](int value, int low, int high) { return value >= low && value <= high; };
  const bool groups_fit =
      variant.cooperative()
          ? variant.network_group % 32 == 0 && within(variant.frame_group, 2, 1024)
          : variant.network_group == 1 && variant.frame_group == 1;
  const bool precision_fits = variant.half_precision
                                  ? variant.cooperative() && variant.tile % 8 == 0
                                  : !variant.tensor_cores;
  return groups_fit && precision_fits && within(variant.tile, 1, 32) &&
         within(variant.ring, 256, 1 << 18) &&
         std::has_single_bit(static_cast<unsigned>(variant.ring));
}

Variant fastest_variant(const opencl::Device& device) {
  // A tile takes 9 KB of local memory a frame, and OpenCL promises only 32.
  const std::size_t local_kilobytes = device.local_memory_bytes() >> 10;
  if (device.info.type == DeviceType::Cpu) return {.tile = local_kilobytes >= 64 ? 6 : 3};
  constexpr unsigned kAmpere = 8;
  if (device.nvidia_generation() >= kAmpere) {
    return {.frame_group = 64,
            .network_group = 256,
            .tile = 8,
            .half_precision = 1,
            .tensor_cores = 1,
            .ring = 1024};
  }
  return {.frame_group = 64,
          .network_group = device.largest_group() >= 256 ? 256 : 64,
          .tile = local_kilobytes >= 48 ? 4 : 2,
          .ring = 1024};
}

}  // namespace

Variant Variant::with(std::string_view settings) const {
  Variant changed = *this;
  const std::map<std::string, int*> fields{{"frame_group", &changed.frame_group},
                                           {"network_group", &changed.network_group},
                                           {"tile", &changed.tile},
                                           {"half_precision", &changed.half_precision},
                                           {"tensor_cores", &changed.tensor_cores},
                                           {"clfft", &changed.clfft},
                                           {"ring", &changed.ring}};
  std::istringstream list{std::string(settings)};
  bool readable = true;
  for (std::string name; readable && std::getline(list, name, '='); list.ignore()) {
    readable = fields.contains(name) && list >> *fields.at(name);
  }
  if (!readable || !is_sound(changed)) {
    throw std::runtime_error(fmt::format("no kernels can be built with '{}'", settings));
  }
  return changed;
}

std::string Variant::flags() const {
  return fmt::format(
      "-DCOOPERATIVE={:d} -DFRAME_GROUP={} -DNETWORK_GROUP={} -DTILE={} -DHALF_PRECISION={} "
      "-DTENSOR_CORES={} -DLIBRARY_FFT={}",
      cooperative(), frame_group, network_group, tile, half_precision, tensor_cores, clfft);
}

Variant variant_for(const opencl::Device& device) {
  const char* settings = std::getenv("CHORDCL_KERNELS");
  return fastest_variant(device).with(settings ? settings : "");
}

}  // namespace chordcl::dsp
