#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>

namespace chordcl::live {

/// How sceptical a contest is of each frame.
struct Doubt {
  /// Added to every probability, which bounds what one frame can prove.
  float floor = 0;
  /// A challenger whose log-odds are below this loses ground.
  float handicap = 0;
};

/// Holds one of `Count` candidates until another has proved better: Page's cumulative sum test.
/// Clear evidence wins within a frame or two, a slight lead takes long, and a tie never wins.
template <std::size_t Count>
class Contest {
 public:
  using Values = std::array<float, Count>;

  explicit Contest(std::size_t holder = 0) : holder_(holder) {}

  [[nodiscard]] std::size_t holder() const { return holder_; }

  /// Each challenger's lead grows by the log of its odds against the holder, less the handicap,
  /// times `weight`. Returns whether a lead has passed its challenger's `cost` and the holder
  /// changed.
  template <typename Cost>
  bool advance(const Values& probabilities, float weight, Doubt doubt, Cost cost) {
    std::size_t winner = holder_;
    float widest = 0;
    for (std::size_t i = 0; i < Count; ++i) {
      const float odds = (probabilities[i] + doubt.floor) / (probabilities[holder_] + doubt.floor);
      leads_[i] = std::max(leads_[i] + weight * (std::log(odds) - doubt.handicap), 0.0F);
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
