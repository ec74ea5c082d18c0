#include "engine/startup.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <map>
#include <mutex>
#include <utility>

#include "builtin/builtin.hpp"
#include "engine/device_choice.hpp"
#include "engine/drivers.hpp"
#include "system/cores.hpp"
#include "system/installed_drivers.hpp"
#include "system/process.hpp"

namespace chordcl::engine {
namespace {

using SharedModel = std::shared_ptr<const dsp::LoadedModel>;

/// The models that this process has loaded. Never destroyed: a driver may end before they would.
class LoadedModels {
 public:
  static LoadedModels& get() {
    static LoadedModels* const kModels = [] {
      const auto unlock = [] { get().mutex_.unlock(); };
      auto* models = new LoadedModels;
      system::around_fork([] { get().mutex_.lock(); }, unlock, unlock);
      return models;
    }();
    return *kModels;
  }

  /// The mutex is free during `load`, because a driver's compiler may fork.
  SharedModel find_or(const std::string& key, const std::function<SharedModel()>& load) {
    std::unique_lock lock(mutex_);
    if (models_.contains(key)) return models_.at(key);
    lock.unlock();
    const SharedModel loaded = load();
    lock.lock();
    return models_.emplace(key, loaded).first->second;
  }

 private:
  std::mutex mutex_;
  std::map<std::string, SharedModel> models_;
};

/// With callbacks as `DeviceOptions` promises them: one at a time, and `on_building` only once.
DeviceOptions with_orderly_callbacks(DeviceOptions options) {
  const auto mutex = std::make_shared<std::mutex>();
  for (auto* callback : {&options.on_log, &options.on_warning}) {
    if (!*callback) continue;
    *callback = [mutex, call = *callback](std::string_view text) {
      const std::lock_guard lock(*mutex);
      call(text);
    };
  }
  options.on_building = [mutex,
                         once = std::make_shared<std::function<void()>>(options.on_building)] {
    const std::lock_guard lock(*mutex);
    if (const auto call = std::exchange(*once, {})) call();
  };
  return options;
}

std::string kernel_settings() {
  const char* settings = std::getenv("CHORDCL_KERNELS");
  return settings ? settings : "";
}

}  // namespace

Startup::Startup(const DeviceOptions& options, const dsp::ShippedModel& shipped,
                 const std::function<double()>& seconds_of_audio)
    : options_(std::make_shared<DeviceOptions>(with_orderly_callbacks(options))),
      shipped_(shipped),
      settings_(kernel_settings()),
      has_builtin_(builtin::exists() && !dsp::needs_compiler(settings_)) {
  if (options.device.empty() && system::may_have_gpu()) {
    cpu_first_ = cpu_finishes_first(seconds_of_audio(), system::usable_cores());
  }
  const bool stays_on_cpu =
      options.device.empty() ? cpu_first_ : names_only_builtin(options.device);
  needs_drivers_ = !(has_builtin_ && stays_on_cpu);
  if (needs_drivers_) prepare_drivers(options);
}

void Startup::find_candidates() {
  if (!needs_drivers_) {
    candidates_ = {builtin::describe().devices.front()};
    return;
  }
  std::vector<DeviceInfo> devices;
  for (const PlatformInfo& platform : list_platforms(*options_)) {
    devices.insert(devices.end(), platform.devices.begin(), platform.devices.end());
  }
  std::ranges::sort(devices, {}, &DeviceInfo::index);
  if (builtin::exists() && !has_builtin_) {
    devices.back().fault = fmt::format("it cannot be rebuilt with '{}'", settings_);
  }
  const std::vector chosen = options_->device.empty() ? rank_devices(devices, cpu_first_)
                                                      : named_devices(devices, options_->device);
  if (chosen.empty()) {
    throw DeviceError(
        fmt::format("no device can be used; {}: {}", devices.front().name, devices.front().fault));
  }
  candidates_.assign(chosen.begin(), chosen.end());
}

StartedDevice Startup::start_one(const DeviceInfo& device) const {
  const bool is_builtin = device.name == kBuiltinDevice;
  const std::string key =
      fmt::format("{} {} {}", is_builtin ? -1 : device.index, shipped_.name, settings_);
  const SharedModel model = LoadedModels::get().find_or(key, [&] {
    return is_builtin ? dsp::load_builtin(shipped_, settings_)
                      : load_on_driver(device.index, shipped_, settings_, options_);
  });
  if (options_->on_log) options_->on_log(model->log);
  return {device.name, model};
}

std::vector<StartedDevice> Startup::start(std::size_t most) {
  if (candidates_.empty()) find_candidates();
  while (options_->device.empty()) {
    try {
      return {start_one(candidates_.front())};
    } catch (const DeviceError& error) {
      give_up(error);
    }
  }
  std::vector<StartedDevice> started;
  for (const DeviceInfo& device : candidates_) {
    if (started.size() < most) started.push_back(start_one(device));
  }
  return started;
}

void Startup::give_up(const DeviceError& error) {
  if (!options_->device.empty() || candidates_.size() < 2) throw error;
  if (options_->on_warning) {
    options_->on_warning(fmt::format("going on with {}, because {} failed: {}", candidates_[1].name,
                                     candidates_[0].name, error.what()));
  }
  candidates_.pop_front();
}

StartedDevice start_device(const DeviceOptions& options, const dsp::ShippedModel& shipped) {
  const auto no_audio_yet = [] { return 0.; };
  return Startup(options, shipped, no_audio_yet).start(1).front();
}

std::optional<double> tuning_cents(std::optional<double> tuning_hz) {
  if (!tuning_hz) return std::nullopt;
  if (*tuning_hz >= 390 && *tuning_hz <= 495) return 1200 * std::log2(*tuning_hz / 440);
  throw UsageError("the tuning must be from 390 to 495 Hz");
}

}  // namespace chordcl::engine
