#include "dsp/variant.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <map>
#include <sstream>
#include <vector>

#include "chordcl/errors.hpp"

namespace chordcl::dsp {
namespace {

using Field = int Variant::*;

[[noreturn]] void refuse_settings(std::string_view settings) {
  throw DeviceError(fmt::format("no kernels can be built with '{}'", settings));
}

std::vector<std::pair<Field, int>> parse_settings(std::string_view settings) {
  const std::map<std::string, Field> fields{{"frame_group", &Variant::frame_group},
                                            {"network_group", &Variant::network_group},
                                            {"tile", &Variant::tile},
                                            {"half_precision", &Variant::half_precision},
                                            {"tensor_cores", &Variant::tensor_cores},
                                            {"clfft", &Variant::clfft},
                                            {"ring", &Variant::ring},
                                            {"integers", &Variant::integers},
                                            {"level", &Variant::level}};
  std::vector<std::pair<Field, int>> changes;
  std::istringstream list{std::string(settings)};
  int value = 0;
  for (std::string name; std::getline(list, name, '='); list.ignore()) {
    if (!fields.contains(name) || !(list >> value)) refuse_settings(settings);
    changes.emplace_back(fields.at(name), value);
  }
  return changes;
}

bool is_sound(const Variant& variant) {
  const auto within = [](int value, int low, int high) { return value >= low && value <= high; };
  const bool groups_fit =
      variant.cooperative()
          ? variant.network_group % 32 == 0 && within(variant.frame_group, 2, 1024)
          : variant.network_group == 1 && variant.frame_group == 1;
  const bool precision_fits = variant.half_precision
                                  ? variant.cooperative() && variant.tile % 8 == 0
                                  : !variant.tensor_cores;
  return groups_fit && precision_fits && within(variant.tile, 1, 32) && variant.level >= 0 &&
         within(variant.integers, 0, !variant.cooperative()) &&
         within(variant.ring, 256, 1 << 18) &&
         std::has_single_bit(static_cast<unsigned>(variant.ring));
}

}  // namespace

Variant Variant::with(std::string_view settings) const {
  Variant changed = *this;
  for (const auto& [field, value] : parse_settings(settings)) changed.*field = value;
  if (!is_sound(changed)) refuse_settings(settings);
  return changed;
}

std::string Variant::flags() const {
  return fmt::format(
      "-DCOOPERATIVE={:d} -DFRAME_GROUP={} -DNETWORK_GROUP={} -DTILE={} -DHALF_PRECISION={} "
      "-DTENSOR_CORES={} -DINTEGERS={} -DLIBRARY_FFT={}",
      cooperative(), frame_group, network_group, tile, half_precision, tensor_cores, integers,
      clfft);
}

bool needs_compiler(std::string_view settings) {
  return std::ranges::any_of(parse_settings(settings), [](const auto& change) {
    return change.first != &Variant::ring && change.first != &Variant::level;
  });
}

}  // namespace chordcl::dsp
