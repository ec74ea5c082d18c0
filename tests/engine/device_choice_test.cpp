#include "engine/device_choice.hpp"

#include "tests/support/catch.hpp"

namespace chordcl::test {
namespace {

std::vector<int> chosen(std::string_view choice, double seconds = 0, std::size_t count = 3) {
  std::vector<DeviceInfo> devices;
  const auto add = [&](DeviceType type, const char* name, unsigned compute_units) {
    devices.push_back({static_cast<int>(devices.size()), type, name, "", "", "", compute_units});
  };
  add(DeviceType::Cpu, "pthread-Ryzen 7", 4);
  add(DeviceType::Gpu, "Intel UHD", 24);
  add(DeviceType::Gpu, "GeForce RTX 4090", 128);
  devices.resize(count);
  return engine::choose_devices(devices, choice, [=] { return seconds; });
}

}  // namespace

TEST_CASE("the default device is the CPU for a song and the largest GPU for a library") {
  CHECK(chosen("", 240) == std::vector{0});
  CHECK(chosen("", 36000) == std::vector{2});
  CHECK(chosen("", 36000, 1) == std::vector{0});
}

TEST_CASE("devices are chosen by type, index, name and list") {
  CHECK(chosen("cpu") == std::vector{0});
  CHECK(chosen("GPU") == std::vector{2});
  CHECK(chosen("1") == std::vector{1});
  CHECK(chosen("4090") == std::vector{2});
  CHECK(chosen("intel, 0,1") == std::vector{1, 0});
  CHECK(chosen("all") == std::vector{0, 1, 2});
}

TEST_CASE("a choice that matches nothing lists the devices") {
  CHECK_THROWS_WITH(chosen("gpu", 0, 1),
                    "no OpenCL device matches 'gpu'; the devices are 0 (pthread-Ryzen 7)");
  for (const char* choice : {"7", "radeon", ",", " ", "0,,1"}) CHECK_THROWS(chosen(choice));
  CHECK_THROWS(chosen("", 0, 0));
}

}  // namespace chordcl::test
