#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>

namespace chordcl::live {

/// Holds one of `Count` candidates until another has proved better: Page's cumulative sum test.
/// Clear evidence wins within a frame or two, a slight lead takes long, and a tie never wins.
template <std::size_t Count>
class Contest {
 public:
  using Values = std::array<float, Count>;

  explicit Contest(std::size_t holder = 0) : holder_(holder) {}

  [[nodiscard]] std::size_t holder() const { return holder_; }

  /// Each challenger's lead grows by the log of its odds against the holder, less `handicap`, times
  /// `weight`. Returns whether a lead has passed its challenger's `cost` and the holder changed.
  template <typename Cost>
  bool advance(const Values& probabilities, float weight, float handicap, Cost cost) {
    // The floor bounds what a single frame can prove, and an unsure frame proves next to nothing.
    constexpr float kFloor = 0.15F;
    std::size_t winner = holder_;
    float widest = 0;
    for (std::size_t i = 0; i < Count; ++i) {
      const float odds = (probabilities[i] + kFloor) / (probabilities[holder_] + kFloor);
      leads_[i] = std::max(leads_[i] + weight * (std::log(odds) - handicap), 0.0F);
      if (leads_[i] > widest && leads_[i] > cost(i)) {
        widest = leads_[i];
        winner = i;
      }
    }
    if (winner == holder_) return false;
    *this = Contest(winner);
    return true;
  }

 private:
  std::size_t holder_;
  Values leads_{};
};

}  // namespace chordcl::live
