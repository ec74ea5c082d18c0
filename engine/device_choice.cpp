#include "engine/device_choice.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>
#include <tuple>

#include "chordcl/errors.hpp"
#include "device/emulated.hpp"

namespace chordcl::engine {
namespace {

using device::is_emulated;

std::string lower_case(std::string text) {
  for (char& letter : text) letter += letter >= 'A' && letter <= 'Z' ? 'a' - 'A' : 0;
  return text;
}

std::vector<std::string> names_in(std::string_view choice) {
  std::vector<std::string> names;
  std::istringstream list{std::string(choice)};
  for (std::string name; std::getline(list >> std::ws, name, ',');) names.push_back(name);
  return names;
}

const DeviceInfo* named(std::span<const DeviceInfo> devices, const std::string& name) {
  for (const DeviceInfo& device : devices) {
    if (name == std::to_string(device.index)) return &device;
  }
  // A mistaken index must not match a digit in a name, but "4090" is a name.
  if (name.size() < 3 && name.find_first_not_of("0123456789") == std::string::npos) return nullptr;
  for (const DeviceInfo& device : devices) {
    if (lower_case(device.name).find(name) != std::string::npos) return &device;
  }
  return nullptr;
}

[[noreturn]] void refuse(std::span<const DeviceInfo> devices, std::string_view name) {
  std::string known;
  for (const DeviceInfo& device : devices) {
    known += fmt::format("{}{} ({})", known.empty() ? "" : ", ", device.index, device.name);
  }
  throw DeviceError(fmt::format("no device matches '{}'; the devices are {}", name, known));
}

}  // namespace

bool cpu_finishes_first(double seconds_of_audio, unsigned cores) {
  // What a GPU takes longer to start, and the seconds of audio that a core analyses in a second.
  constexpr double kGpuStartSeconds = 0.3;
  constexpr double kCoreSpeed = 2500;
  // One recording's launches are too small to fill more.
  constexpr unsigned kUsefulCores = 8;
  return seconds_of_audio / (kCoreSpeed * std::min(cores, kUsefulCores)) < kGpuStartSeconds;
}

std::vector<DeviceInfo> rank_devices(std::span<const DeviceInfo> devices, bool cpu_first) {
  std::vector<DeviceInfo> ranked(devices.begin(), devices.end());
  std::erase_if(ranked, [](const DeviceInfo& device) { return !device.fault.empty(); });
  std::ranges::stable_sort(ranked, std::greater(), [&](const DeviceInfo& device) {
    return std::tuple(!is_emulated(device), device.type != DeviceType::Other,
                      (device.type == DeviceType::Cpu) == cpu_first, device.name == kBuiltinDevice,
                      device.compute_units);
  });
  return ranked;
}

bool names_only_builtin(std::string_view choice) {
  const std::vector names = names_in(lower_case(std::string(choice)));
  return !names.empty() && std::ranges::all_of(names, [](const std::string& name) {
    return name == kBuiltinDevice || name == "cpu";
  });
}

std::vector<DeviceInfo> named_devices(std::span<const DeviceInfo> devices,
                                      std::string_view choice) {
  std::vector<DeviceInfo> chosen;
  const auto add = [&](const DeviceInfo& device) {
    if (std::ranges::count(chosen, device.index, &DeviceInfo::index) == 0) chosen.push_back(device);
  };
  const std::vector ranked = rank_devices(devices, true);
  for (const std::string& written : names_in(choice)) {
    const std::string name = lower_case(written);
    if (name == "all") {
      // Two devices on the same cores would only be in each other's way.
      for (const DeviceInfo& device : ranked) {
        const bool is_cpu = device.type == DeviceType::Cpu || is_emulated(device);
        if (!is_cpu || &device == &ranked.front()) add(device);
      }
    } else if (name == "cpu" || name == "gpu") {
      const auto best = std::ranges::find(ranked, name == "cpu" ? DeviceType::Cpu : DeviceType::Gpu,
                                          &DeviceInfo::type);
      if (best == ranked.end()) refuse(devices, written);
      add(*best);
    } else if (const DeviceInfo* device = named(devices, name)) {
      add(*device);
    } else {
      refuse(devices, written);
    }
  }
  if (chosen.empty()) refuse(devices, choice);
  return chosen;
}

}  // namespace chordcl::engine
