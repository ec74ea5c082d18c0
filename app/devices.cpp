#include <fmt/format.h>

#include <array>

#include "chordcl/feed.hpp"
#include "chordcl/text.hpp"
#include "commands.hpp"
#include "console.hpp"

namespace chordcl::app {
namespace {

std::string describe_device(const DeviceInfo& device) {
  constexpr std::array kTypes{"cpu", "gpu", "other"};
  return fmt::format("  {}  {}  {} ({} compute units, {:.1f} GiB, driver {}){}\n", device.index,
                     kTypes.at(static_cast<std::size_t>(device.type)), device.name,
                     device.compute_units, static_cast<double>(device.memory_bytes) / (1 << 30),
                     device.driver, device.fault.empty() ? "" : ": " + device.fault);
}

std::string describe_platforms(bool verbose) {
  std::string text;
  for (const PlatformInfo& platform : list_platforms(device_options({}))) {
    text += fmt::format("Platform: {}\n  Vendor: {}\n  Version: {}\n  Profile: {}\n", platform.name,
                        platform.vendor, platform.version, platform.profile);
    if (verbose) text += fmt::format("  Extensions: {}\n", fmt::join(platform.extensions, " "));
    for (const DeviceInfo& device : platform.devices) text += describe_device(device);
    text += platform.devices.empty() ? "  No devices\n\n" : "\n";
  }
  return text;
}

std::string describe_inputs() {
  std::vector<live::InputDevice> inputs;
  try {
    inputs = live::list_inputs();
  } catch (const std::runtime_error& error) {
    // A server without a sound system is no fault.
    return fmt::format("Audio inputs: none; {}\n", error.what());
  }
  std::string text;
  for (const live::InputDevice& input : inputs) {
    text +=
        fmt::format("  {}  {} ({}, {} channels, {} Hz{})\n", input.index, printable(input.name),
                    input.system, input.channels, input.rate, input.is_default ? ", default" : "");
  }
  return text.empty() ? "Audio inputs: none\n" : "Audio inputs:\n" + text;
}

}  // namespace

DeviceOptions device_options(const DeviceChoice& choice) {
  DeviceOptions options;
  options.device = choice.device;
  options.may_set_environment = true;
  options.on_warning = [](std::string_view text) { print_error(fmt::format("warning: {}", text)); };
  if (choice.verbose || is_watched()) {
    options.on_building = [] { print_message("building kernels; later runs will skip this"); };
  }
  if (choice.verbose) {
    options.on_log = [](std::string_view log) { print_lines(fmt::format("{}\n", log)); };
  }
  return options;
}

int run(const DevicesCommand& command) {
  print_result(describe_platforms(command.verbose));
  print_result(describe_inputs());
  return EXIT_SUCCESS;
}

}  // namespace chordcl::app
