#include <algorithm>
#include <array>
#include <numeric>
#include <thread>

#include "audio/microphone/inputs.hpp"
#include "audio/microphone/sample_ring.hpp"
#include "tests/support/catch.hpp"

namespace chordcl::audio {
namespace {

TEST_CASE("A full ring refuses a whole block and keeps what it has") {
  SampleRing ring(5);
  std::vector<float> taken;
  CHECK(ring.write(std::array{1.F, 2.F, 3.F}));
  CHECK_FALSE(ring.write(std::array{4.F, 5.F, 6.F}));
  ring.take(taken);
  CHECK(taken == std::vector{1.F, 2.F, 3.F});
  CHECK(ring.write(std::array{4.F, 5.F, 6.F, 7.F, 8.F}));
  ring.take(taken);
  CHECK(taken == std::vector{4.F, 5.F, 6.F, 7.F, 8.F});
}

TEST_CASE("Samples pass through the ring between two threads, whole and in order") {
  std::vector<float> sent(7 * 20000);
  std::iota(sent.begin(), sent.end(), 0.F);
  SampleRing ring(1000);
  const std::jthread writer([&] {
    for (std::size_t at = 0; at < sent.size(); at += 7) {
      while (!ring.write(std::span(sent).subspan(at, 7))) std::this_thread::yield();
    }
  });
  std::vector<float> received;
  for (std::vector<float> taken; received.size() < sent.size(); std::this_thread::yield()) {
    ring.take(taken);
    received.insert(received.end(), taken.begin(), taken.end());
  }
  CHECK(std::ranges::equal(received, sent));
}

TEST_CASE("An input is chosen by index, by name or by part of one") {
  const std::vector<InputDevice> inputs{{1, "Scarlett 2i2 USB", "ALSA", 2, 48000, false},
                                        {4, "sysdefault", "ALSA", 2, 48000, false},
                                        {5, "default", "ALSA", 32, 44100, true}};
  CHECK(choose_input(inputs, "").index == 5);
  CHECK(choose_input(inputs, "4").index == 4);
  CHECK(choose_input(inputs, "scarlett").index == 1);
  CHECK(choose_input(inputs, "default").index == 5);
  // Neither a digit of a name nor a part of two names will do.
  CHECK_THROWS_AS(choose_input(inputs, "2"), std::runtime_error);
  CHECK_THROWS_WITH(choose_input(inputs, "def"),
                    "\"def\" fits several audio inputs: 4 (sysdefault), 5 (default)");
}

}  // namespace
}  // namespace chordcl::audio
