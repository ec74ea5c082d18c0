#include "dsp/softmax.hpp"

#include <algorithm>
#include <cmath>
#include <random>
#include <vector>

#include "tests/support/catch.hpp"

namespace chordcl::test {

TEST_CASE("probabilities and their logarithms keep their stated bounds") {
  std::mt19937 random(GENERATE(1, 2, 3));
  std::vector<float> logits(1 + random() % 200);
  for (float& logit : logits) logit = std::uniform_real_distribution(-20.F, 5.F)(random);
  logits.push_back(-1e6F);
  const float highest = std::ranges::max(logits);
  CHECK(dsp::highest_of(logits) == highest);

  double sum = 0;
  for (const double logit : logits) sum += std::exp(logit - highest);
  std::vector shares = logits;
  dsp::softmax(shares);
  std::vector logs = shares;
  dsp::take_logs(logs);
  for (std::size_t index = 0; index < logits.size(); ++index) {
    const double below = logits[index] - highest;
    CHECK(shares[index] ==
          Approx(below > dsp::kLeastLog ? std::exp(below) / sum : 0).epsilon(1e-5));
    CHECK(logs[index] ==
          Approx(std::max(std::log(shares[index]), dsp::kLeastLog)).epsilon(0).margin(1e-5));
  }
}

}  // namespace chordcl::test
