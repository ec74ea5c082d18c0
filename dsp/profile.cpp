#include "dsp/profile.hpp"

#include <algorithm>

namespace chordcl::dsp {

void Profile::add(const StageTime& time) {
  auto sum = std::ranges::find(stages_, time.cost.stage,
                               [](const StageTime& known) { return known.cost.stage; });
  if (sum == stages_.end()) sum = stages_.insert(sum, StageTime{Cost{time.cost.stage}});
  sum->cost.operations += time.cost.operations;
  sum->cost.bytes += time.cost.bytes;
  sum->launches += time.launches;
  sum->seconds += time.seconds;
}

}  // namespace chordcl::dsp
