#include "engine/device_choice.hpp"

#include "tests/support/catch.hpp"

namespace chordcl::test {
namespace {

std::vector<DeviceInfo> machine() {
  std::vector<DeviceInfo> devices;
  const auto add = [&](DeviceType type, const char* name, unsigned units, const char* fault = "") {
    devices.push_back({static_cast<int>(devices.size()), type, name, "", "", "", units, 0, fault});
  };
  add(DeviceType::Cpu, "pthread-Ryzen 7", 8);
  add(DeviceType::Gpu, "Intel UHD", 24);
  add(DeviceType::Gpu, "GeForce RTX 4090", 128);
  add(DeviceType::Gpu, "llvmpipe (LLVM 19.1.7, 256 bits)", 256);
  add(DeviceType::Gpu, "Tesla", 512, "the device is not available");
  add(DeviceType::Cpu, "builtin", 4);
  return devices;
}

std::vector<int> indices(const std::vector<DeviceInfo>& devices) {
  std::vector<int> result(devices.size());
  std::ranges::transform(devices, result.begin(), &DeviceInfo::index);
  return result;
}

std::vector<int> chosen(std::string_view choice) {
  return indices(engine::named_devices(machine(), choice));
}

}  // namespace

TEST_CASE("the default is the built-in device for a song, the largest GPU for a library",
          "[once]") {
  CHECK(engine::cpu_finishes_first(240, 1));
  CHECK_FALSE(engine::cpu_finishes_first(36000, 64));
  CHECK(indices(engine::rank_devices(machine(), true)) == std::vector{5, 0, 2, 1, 3});
  CHECK(indices(engine::rank_devices(machine(), false)) == std::vector{2, 1, 5, 0, 3});
}

TEST_CASE("devices are chosen by type, index, name and list", "[once]") {
  CHECK(chosen("cpu") == std::vector{5});
  CHECK(chosen("builtin") == std::vector{5});
  CHECK(chosen("GPU") == std::vector{2});
  CHECK(chosen("0") == std::vector{0});
  CHECK(chosen("4090") == std::vector{2});
  CHECK(chosen("intel, 0,1") == std::vector{1, 0});
  CHECK(chosen("all") == std::vector{5, 2, 1});
  CHECK(engine::names_only_builtin("CPU"));
  CHECK_FALSE(engine::names_only_builtin("cpu,gpu"));
}

TEST_CASE("a choice that matches nothing lists the devices", "[once]") {
  CHECK_THROWS_WITH(engine::named_devices(std::vector{machine().front()}, "gpu"),
                    "no device matches 'gpu'; the devices are 0 (pthread-Ryzen 7)");
  for (const char* choice : {"7", "radeon", ",", " ", "0,,1"}) CHECK_THROWS(chosen(choice));
}

}  // namespace chordcl::test
