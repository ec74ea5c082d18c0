#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace chordcl::dsp {

/// The least that a stage must do: its arithmetic, and the bytes that it reads and writes.
struct Cost {
  std::string_view stage;
  double operations = 0;
  double bytes = 0;
};

struct StageTime {
  Cost cost;
  std::size_t launches = 0;
  double seconds = 0;
};

/// Sums for each stage, in the order that they first ran.
class Profile {
 public:
  void add(const StageTime& time);
  [[nodiscard]] const std::vector<StageTime>& stages() const { return stages_; }

 private:
  std::vector<StageTime> stages_;
};

}  // namespace chordcl::dsp
