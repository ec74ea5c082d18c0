#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace chordcl::dsp {

/// The best path through states where every change at a frame costs the same. It decides frames
/// as it goes: once all surviving paths agree on them, or once they are `kLongestLag` old.
class Viterbi {
 public:
  static constexpr int kLongestLag = 256;

  explicit Viterbi(std::size_t states) : scores_(states), entries_(states) {}

  /// Adds a frame. Both return the states of the frames that are newly decided, oldest first.
  std::vector<int> step(std::span<const float> fits, float change_penalty);
  std::vector<int> finish();

 private:
  /// The last stretch of a path. What precedes it is the leader of the frame before `entry`.
  struct Run {
    int state;
    int entry;
    bool operator==(const Run&) const = default;
  };

  [[nodiscard]] const Run& leader(int frame) const { return leaders_[frame - decided_]; }
  [[nodiscard]] int frames() const { return decided_ + static_cast<int>(leaders_.size()); }
  /// The run of each undecided frame on the best path.
  [[nodiscard]] std::vector<Run> best_path() const;
  /// How many of those frames all surviving paths agree on.
  [[nodiscard]] int agreed(const std::vector<Run>& best) const;
  std::vector<int> decide(const std::vector<Run>& best, int count);

  /// Of the best path into each state, less the highest of the frame before.
  std::vector<float> scores_;
  float highest_ = 0;
  std::vector<int> entries_;
  std::vector<Run> leaders_;
  int decided_ = 0;
};

}  // namespace chordcl::dsp
