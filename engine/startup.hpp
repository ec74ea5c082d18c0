#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "chordcl/devices.hpp"
#include "chordcl/errors.hpp"
#include "dsp/model.hpp"

namespace chordcl::dsp {
struct LoadedModel;
}

namespace chordcl::engine {

struct StartedDevice {
  std::string name;
  std::shared_ptr<const dsp::LoadedModel> model;
};

/// Chooses devices for one job, and gives each the kernels and the weights, unless this process has
/// done so before.
class Startup {
 public:
  /// Quick, and to be called before the job's threads start. `seconds_of_audio` is asked only if
  /// the default depends on it.
  Startup(const DeviceOptions& options, const dsp::ShippedModel& shipped,
          const std::function<double()>& seconds_of_audio);

  [[nodiscard]] bool needs_drivers() const { return needs_drivers_; }

  /// At most `most` of the named devices, or the best default that starts.
  std::vector<StartedDevice> start(std::size_t most);

  /// Warns that the default device has failed, so that `start` takes the next. Throws the error
  /// instead if the device was named, or was the last.
  void give_up(const DeviceError& error);

 private:
  void find_candidates();
  [[nodiscard]] StartedDevice start_one(const DeviceInfo& device) const;

  std::shared_ptr<const DeviceOptions> options_;
  dsp::ShippedModel shipped_;
  /// From `$CHORDCL_KERNELS`.
  std::string settings_;
  bool has_builtin_;
  bool cpu_first_ = true;
  bool needs_drivers_ = true;
  std::deque<DeviceInfo> candidates_;
};

/// For a stream, which arrives no faster than a CPU analyses it: the first device that is named.
StartedDevice start_device(const DeviceOptions& options, const dsp::ShippedModel& shipped);

/// From A440. Throws for a tuning that the filters cannot reach.
std::optional<double> tuning_cents(std::optional<double> tuning_hz);

}  // namespace chordcl::engine
