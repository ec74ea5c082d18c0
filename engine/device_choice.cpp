#include "engine/device_choice.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <sstream>
#include <stdexcept>

namespace chordcl::engine {
namespace {

/// What a GPU takes longer to start, and the seconds of audio that a core analyses in a second.
constexpr double kGpuStartSeconds = 0.3;
constexpr double kCoreSpeed = 1400;
/// One recording's launches are too small to fill more.
constexpr unsigned kUsefulCores = 8;

std::string lower_case(std::string text) {
  for (char& letter : text)
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return text;
}

/// Of that type, the device with the most compute units.
const DeviceInfo* largest(std::span<const DeviceInfo> devices, DeviceType type) {
  const DeviceInfo* best = nullptr;
  for (const DeviceInfo& device : devices) {
    if (device.type == type && (!best || device.compute_units > best->compute_units))
      best = &device;
  }
  return best;
}

const DeviceInfo& first_to_finish(std::span<const DeviceInfo> devices,
                                  const std::function<double()>& seconds_of_audio) {
  const DeviceInfo* cpu = largest(devices, DeviceType::Cpu);
  const DeviceInfo* gpu = largest(devices, DeviceType::Gpu);
  if (!gpu) return cpu ? *cpu : devices.front();
  if (!cpu) return *gpu;
  const double cpu_speed = kCoreSpeed * std::min(cpu->compute_units, kUsefulCores);
  return seconds_of_audio() / cpu_speed < kGpuStartSeconds ? *cpu : *gpu;
}

const DeviceInfo* named(std::span<const DeviceInfo> devices, const std::string& name) {
  if (name == "cpu") return largest(devices, DeviceType::Cpu);
  if (name == "gpu") return largest(devices, DeviceType::Gpu);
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

[[noreturn]] void refuse(std::span<const DeviceInfo> devices, const std::string& name) {
  std::string known;
  for (const DeviceInfo& device : devices) {
    known += fmt::format("{}{} ({})", known.empty() ? "" : ", ", device.index, device.name);
  }
  throw std::runtime_error(
      fmt::format("no OpenCL device matches '{}'; the devices are {}", name, known));
}

}  // namespace

std::vector<int> choose_devices(std::span<const DeviceInfo> devices, std::string_view choice,
                                const std::function<double()>& seconds_of_audio) {
  if (devices.empty()) {
    throw std::runtime_error(
        "no OpenCL device found: install your GPU's driver, or PoCL for the CPU "
        "(sudo apt install pocl-opencl-icd)");
  }
  if (choice.empty()) return {first_to_finish(devices, seconds_of_audio).index};

  std::vector<int> chosen;
  const auto add = [&](const DeviceInfo& device) {
    if (std::ranges::count(chosen, device.index) == 0) chosen.push_back(device.index);
  };
  std::istringstream list{std::string(choice)};
  for (std::string name; std::getline(list >> std::ws, name, ',');) {
    if (lower_case(name) == "all") {
      std::ranges::for_each(devices, add);
    } else if (const DeviceInfo* device = named(devices, lower_case(name))) {
      add(*device);
    } else {
      refuse(devices, name);
    }
  }
  if (chosen.empty()) refuse(devices, std::string(choice));
  return chosen;
}

}  // namespace chordcl::engine
