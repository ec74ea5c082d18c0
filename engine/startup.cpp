#include "engine/startup.hpp"

#include <cmath>
#include <cstdint>
#include <future>
#include <mutex>
#include <utility>

#include "chordcl/errors.hpp"
#include "dsp/loaded_model.hpp"
#include "engine/device_choice.hpp"
#include "opencl/drivers.hpp"

namespace chordcl::engine {
namespace {

std::vector<opencl::Device> find_devices(std::string_view choice,
                                         const std::function<double()>& seconds_of_audio) {
  std::vector<opencl::Device> all;
  std::vector<DeviceInfo> infos;
  for (const opencl::Platform& platform : opencl::platforms()) {
    all.insert(all.end(), platform.devices.begin(), platform.devices.end());
    infos.insert(infos.end(), platform.info.devices.begin(), platform.info.devices.end());
  }
  std::vector<opencl::Device> chosen;
  for (const int index : choose_devices(infos, choice, seconds_of_audio))
    chosen.push_back(all.at(index));
  return chosen;
}

/// As `DeviceOptions` promises them: one at a time, and `on_building` only once.
dsp::BuildCallbacks build_callbacks(const DeviceOptions& options) {
  struct Shared {
    DeviceOptions options;
    std::mutex mutex = {};
  };
  const std::shared_ptr<Shared> shared(new Shared{options});
  return {.on_building =
              [shared] {
                const std::lock_guard lock(shared->mutex);
                if (const auto call = std::exchange(shared->options.on_building, {})) call();
              },
          .on_log =
              [shared](std::string_view text) {
                const std::lock_guard lock(shared->mutex);
                if (shared->options.on_log) shared->options.on_log(text);
              }};
}

/// On at most `most` of the chosen devices.
std::vector<StartedDevice> start(const DeviceOptions& options, std::string_view weights,
                                 const std::function<double()>& seconds_of_audio,
                                 std::size_t most) {
  opencl::prepare_drivers();
  const auto model =
      std::async(std::launch::async, [weights] { return dsp::Model(weights); }).share();
  const dsp::BuildCallbacks callbacks = build_callbacks(options);
  std::vector<StartedDevice> started;
  for (const opencl::Device& device : find_devices(options.device, seconds_of_audio)) {
    if (started.size() == most) break;
    started.push_back(
        {device.info.name, std::make_shared<dsp::LoadedModel>(
                               model.get(), device, dsp::variant_for(device), callbacks)});
  }
  return started;
}

}  // namespace

std::vector<StartedDevice> start_devices(const DeviceOptions& options, std::string_view weights,
                                         const std::function<double()>& seconds_of_audio) {
  return start(options, weights, seconds_of_audio, SIZE_MAX);
}

StartedDevice start_device(const DeviceOptions& options, std::string_view weights) {
  const auto no_audio_yet = [] { return 0.; };
  return start(options, weights, no_audio_yet, 1).front();
}

std::optional<double> tuning_cents(std::optional<double> tuning_hz) {
  if (!tuning_hz) return std::nullopt;
  if (*tuning_hz >= 390 && *tuning_hz <= 495) return 1200 * std::log2(*tuning_hz / 440);
  throw UsageError("the tuning must be from 390 to 495 Hz");
}

}  // namespace chordcl::engine

std::vector<chordcl::PlatformInfo> chordcl::list_platforms() {
  std::vector<PlatformInfo> infos;
  for (const opencl::Platform& platform : opencl::platforms()) infos.push_back(platform.info);
  return infos;
}
