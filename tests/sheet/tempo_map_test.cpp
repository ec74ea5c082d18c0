#include "formats/tempo_map.hpp"

#include <algorithm>
#include <cmath>
#include <random>

#include "tests/support/catch.hpp"

namespace chordcl::formats {

TEST_CASE("a tempo map keeps every beat in time, with a corner only where the tempo changes") {
  constexpr double kTolerance = 0.028;
  for (unsigned seed = 0; seed < 20; ++seed) {
    std::mt19937 random(seed);
    std::uniform_real_distribution<double> jitter(-0.015, 0.015);
    const unsigned tempi = 1 + seed % 5;
    std::vector<TickTime> beats{{}};
    double time = 0;
    for (unsigned beat = 1; beat <= 100 * tempi; ++beat) {
      time += (beat - 1) / 100 % 2 == 0 ? 0.5 : 0.47;
      beats.push_back({480L * beat, time + jitter(random)});
    }
    const std::vector<TickTime> corners = fewest_tempi(beats, kTolerance);
    CAPTURE(seed);
    CHECK(corners.size() == tempi + 1);
    double worst = 0;
    for (const TickTime& beat : std::span(beats).subspan(1)) {
      const auto to = std::ranges::lower_bound(corners, beat.tick, {}, &TickTime::tick);
      const auto from = std::prev(to);
      const double share =
          static_cast<double>(beat.tick - from->tick) / static_cast<double>(to->tick - from->tick);
      worst =
          std::max(worst, std::abs(std::lerp(from->seconds, to->seconds, share) - beat.seconds));
    }
    CHECK(worst <= kTolerance + 1e-9);
  }
}

}  // namespace chordcl::formats
