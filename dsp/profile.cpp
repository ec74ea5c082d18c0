#include "dsp/profile.hpp"

#include <algorithm>

namespace chordcl::dsp {

void Profile::add(const StageTime& time) {
  const auto find = [&](std::string_view stage) {
    return std::ranges::find(stages_, stage,
                             [](const StageTime& known) { return known.cost.stage; });
  };
  auto sum = find(time.cost.stage);
  // Onsets come down before the stages that look ahead have run.
  if (sum == stages_.end())
    sum = stages_.insert(find("download"), StageTime{Cost{time.cost.stage}});
  sum->cost.operations += time.cost.operations;
  sum->cost.bytes += time.cost.bytes;
  sum->launches += time.launches;
  sum->seconds += time.seconds;
}

}  // namespace chordcl::dsp
