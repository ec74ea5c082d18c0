#include <array>
#include <mutex>
#include <utility>

#include "chordcl/music/naming.hpp"
#include "python/core/bindings.hpp"

namespace chordcl::python {
namespace {

/// What devices have warned of. They do so on any thread, so Python fetches it after each call.
class DeviceWarnings {
 public:
  static void add(std::string_view text) {
    const std::lock_guard lock(mutex_);
    texts_.emplace_back(text);
  }

  static std::vector<std::string> take() {
    const std::lock_guard lock(mutex_);
    return std::exchange(texts_, {});
  }

 private:
  static inline std::mutex mutex_;
  static inline std::vector<std::string> texts_;
};

Excerpt checked_excerpt(double start, std::optional<double> end, std::optional<int> track) {
  check_range("start", start, 0, 1'000'000);
  if (end && !(*end > start)) throw UsageError("end must be after start");
  if (track) check_range("track", *track, 1, 1024);
  return {start, end, track};
}

void make_options(Options* self, const std::string& vocabulary, std::optional<double> tuning,
                  double start, std::optional<double> end, std::optional<int> track,
                  const std::optional<std::string>& key, std::optional<double> bpm,
                  const std::optional<std::string>& metre, bool bars, bool probabilities,
                  const std::string& device) {
  AnalysisOptions analysis{.vocabulary = choice<music::Vocabulary>("vocabulary", vocabulary,
                                                                   {"majmin", "sevenths", "full"}),
                           .tuning_hz = tuning,
                           .excerpt = checked_excerpt(start, end, track),
                           .rhythm = {.tempo = bpm, .metre = {}},
                           .bars = bars,
                           .chroma = true,
                           .probabilities = probabilities};
  if (tuning) check_range("tuning", *tuning, 390, 495);
  if (bpm) check_range("bpm", *bpm, music::kSlowestTempo, music::kFastestTempo);
  if (key) analysis.key = music::parse_key(*key);
  if (metre) analysis.rhythm.metre = music::parse_metre(*metre);
  new (self) Options{analysis, {.device = device, .on_warning = DeviceWarnings::add}};
}

nb::list device_rows() {
  const std::vector platforms = [] {
    const nb::gil_scoped_release released;
    return list_platforms({.on_warning = DeviceWarnings::add});
  }();
  constexpr std::array kTypes{"cpu", "gpu", "other"};
  nb::list rows;
  for (const PlatformInfo& platform : platforms) {
    for (const DeviceInfo& device : platform.devices) {
      if (!device.fault.empty()) continue;
      rows.append(nb::make_tuple(device.index, kTypes.at(static_cast<std::size_t>(device.type)),
                                 message_text(device.name)));
    }
  }
  return rows;
}

}  // namespace

void check_range(std::string_view what, double value, int lowest, int highest) {
  if (value >= lowest && value <= highest) return;
  throw UsageError(std::string(what) + " must be from " + std::to_string(lowest) + " to " +
                   std::to_string(highest));
}

void bind_options(nb::module_& module) {
  nb::class_<Options>(module, "Options")
      .def("__init__", make_options, nb::kw_only(), "vocabulary"_a = "full",
           "tuning"_a = nb::none(), "start"_a = 0, "end"_a = nb::none(), "track"_a = nb::none(),
           "key"_a = nb::none(), "bpm"_a = nb::none(), "metre"_a = nb::none(), "bars"_a = true,
           "probabilities"_a = false, "device"_a = "");
  module.def("device_warnings", [] { return message_list(DeviceWarnings::take()); });
  module.def("devices", device_rows);
}

}  // namespace chordcl::python
