#include "dsp/tape.hpp"

#include <algorithm>
#include <bit>

namespace chordcl::dsp {
namespace {

int power_of_two_from(int value) {
  return static_cast<int>(std::bit_ceil(static_cast<unsigned>(value)));
}

/// The rows that a ring holds beside those of one launch: the widest stretch that a stage reads.
int kept_rows(const Model& model, const Settings& settings) {
  const int widest =
      (kTemporalTaps - 1) * std::ranges::max(model.dilations) * (kHop / settings.hop);
  return std::max(widest, settings.tuning_look_ahead);
}

int ring_rows(const LoadedModel& loaded, const Settings& settings) {
  const int kept = kept_rows(loaded.model, settings);
  if (settings.block_frames > 0) return power_of_two_from(settings.block_frames + kept);
  return std::max(loaded.variant.ring, power_of_two_from(2 * kept));
}

}  // namespace

Tape::Tape(const LoadedModel& on_device, const Settings& chosen)
    : loaded(on_device),
      device(*loaded.device),
      settings(chosen),
      stride(kHop / settings.hop),
      rows(ring_rows(loaded, settings)),
      capacity(settings.block_frames > 0 ? settings.block_frames
                                         : (rows - kept_rows(loaded.model, settings)) /
                                               loaded.variant.tile * loaded.variant.tile),
      queue(device.queue(settings.profile)),
      // Each block, and the tuning, lags by less than the rows that are kept.
      infos(device, power_of_two_from(rows + kTuningMemory * stride +
                                      (static_cast<int>(loaded.model.dilations.size()) + 1) *
                                          kept_rows(loaded.model, settings))) {}

Frames Tape::frames(std::int64_t first, std::int64_t last, std::int64_t end) const {
  return {.first = static_cast<std::uint32_t>(first),
          .count = static_cast<std::int32_t>(last - first),
          .end = static_cast<std::uint32_t>(end),
          .row_mask = static_cast<std::uint32_t>(rows - 1),
          .info_mask = static_cast<std::uint32_t>(infos.size() - 1)};
}

void Tape::record(const Cost& each, std::size_t count, const device::Event& event) {
  if (!settings.profile) return;
  const auto times = static_cast<double>(count);
  untimed_.emplace_back(Cost{each.stage, each.operations * times, each.bytes * times}, event);
  // Far more than are ever in flight, so this does not wait.
  if (untimed_.size() > 256) time_oldest();
}

const Profile& Tape::profile() {
  while (!untimed_.empty()) time_oldest();
  return profile_;
}

void Tape::time_oldest() {
  profile_.add({untimed_.front().first, 1, untimed_.front().second->seconds()});
  untimed_.pop_front();
}

}  // namespace chordcl::dsp
