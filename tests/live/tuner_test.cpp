#include "song/tuner.hpp"

#include <cmath>
#include <numbers>
#include <random>

#include "tests/audio/signals.hpp"
#include "tests/support/catch.hpp"

namespace chordcl::live {
namespace {

constexpr std::size_t kReadingSamples = 512;

struct String {
  int note = 0;
  double cents = 0;
  /// Partial k is sharp by a factor of sqrt(1 + stiffness * k * k).
  double stiffness = 1e-4;
  /// What a microphone leaves of the lowest partial.
  double fundamental = 1;
};

/// Plucked at a seventh of its length, in a room with hiss at -55 dB.
std::vector<float> pluck(const String& string, double seconds) {
  std::mt19937 random(string.note);
  std::uniform_real_distribution<float> chance(-1, 1);
  std::vector<float> samples(std::lround(seconds * Tuner::kRate));
  for (float& sample : samples) sample = 0.003F * chance(random);
  const double lowest = 440 * std::exp2((string.note - 69 + string.cents / 100) / 12);
  for (int k = 1; k <= 16 && k * lowest < 4000; ++k) {
    const double hertz =
        k * lowest * std::sqrt((1 + string.stiffness * k * k) / (1 + string.stiffness));
    const double level =
        (k == 1 ? string.fundamental : 1) * 0.3 * std::sin(k * std::numbers::pi / 7) / k;
    const double phase = 3 * chance(random);
    for (std::size_t at = 0; at < samples.size(); ++at) {
      const double time = at / Tuner::kRate;
      samples[at] += level * std::exp(-time * (0.6 + 0.2 * k)) *
                     std::sin(2 * std::numbers::pi * hertz * time + phase);
    }
  }
  return samples;
}

/// Feeds `listen` step by step, and checks each of its readings from half a second on.
template <typename Listen>
void check_readings(const String& string, Listen listen) {
  const std::vector samples = pluck(string, 1.2);
  for (std::size_t end = kReadingSamples; end <= samples.size(); end += kReadingSamples) {
    const std::optional pitch = listen(std::span(samples).first(end).last(kReadingSamples));
    if (end < 0.5 * Tuner::kRate) continue;
    INFO("note " << string.note << ", sample " << end);
    REQUIRE(pitch);
    CHECK(pitch->note == string.note);
    CHECK(pitch->cents == Approx(string.cents).margin(3));
  }
}

}  // namespace

TEST_CASE("The tuner reads each string of a bass and a guitar within 3 cents, one after another") {
  const double fundamental = GENERATE(1., 0.03);
  Tuner tuner;
  double cents = -44;
  for (const int note : {23, 28, 33, 38, 43, 40, 45, 50, 55, 59, 64, 76, 88}) {
    check_readings({note, cents, note < 40 ? 4e-4 : 1e-4, fundamental}, [&](auto samples) {
      tuner.push(samples);
      return tuner.read({});
    });
    cents += 7;
  }
}

TEST_CASE("After a flat A, a sharp B shows its own name and cents") {
  Listener listener(Tuner::kRate);
  for (const String string : {String{45, -30}, String{45, -30}, String{59, 40}}) {
    check_readings(string, [&](auto samples) {
      listener.push(samples);
      return listener.status().pitch;
    });
  }
  CHECK(listener.status().tuning_cents == Approx(40).margin(3));
  CHECK(listener.status().pitch_name() == "B");
}

TEST_CASE("The tuner counts from the A that was given") {
  Listener listener(Tuner::kRate, {.tuning_hz = 432});
  listener.push(pluck({45, 1200 * std::log2(432. / 440)}, 1));
  CHECK(listener.status().tuning_cents == Approx(0).margin(3));
}

TEST_CASE("Chords, drums and noise are not tuned as notes") {
  const std::string clip = GENERATE("guitar", "piano", "drums", "noise", "silence");
  INFO(clip);
  const std::vector samples =
      test::decode(test::source_dir() / "assets/clips" / (clip + ".ogg")).samples;
  Listener listener(Tuner::kRate);
  int notes = 0;
  for (std::size_t end = kReadingSamples; end <= samples.size(); end += kReadingSamples) {
    listener.push(std::span(samples).first(end).last(kReadingSamples));
    notes += listener.status().pitch ? 1 : 0;
  }
  // Of a chord that dies away, the bass may be left alone.
  CHECK(notes * kReadingSamples <= samples.size() / 20);
}

}  // namespace chordcl::live
