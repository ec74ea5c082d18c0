#include "song/beat_tracker.hpp"

#include <algorithm>
#include <cmath>
#include <random>
#include <string_view>

#include "song/beat_bars.hpp"
#include "song/beat_level.hpp"
#include "song/beat_path.hpp"
#include "song/beat_stretches.hpp"
#include "tests/support/catch.hpp"

namespace chordcl::music {
namespace {

constexpr double kOnsetPeriod = 256.0 / 11025;

using Strengths = std::vector<Onsets::Frame>;

Strengths noise(double seconds, unsigned seed = 1) {
  std::mt19937 random(seed);
  Strengths strengths(static_cast<std::size_t>(seconds / kOnsetPeriod));
  for (Onsets::Frame& frame : strengths) {
    for (float& value : frame) value = 0.5F + static_cast<float>(random() % 1000) / 1000;
  }
  return strengths;
}

Onsets onsets_of(const Strengths& strengths, float gain = 1) {
  Onsets onsets;
  onsets.period = kOnsetPeriod;
  for (Onsets::Frame frame : strengths) {
    for (float& value : frame) value *= gain;
    onsets.add(frame);
  }
  return onsets;
}

struct Drumming {
  Strengths strengths;
  std::vector<TimedChord> chords;
  std::vector<Beat> beats;

  /// `bar` has a character a step: K kick, S snare, h hi-hat. Each bar has a new chord.
  Drumming(std::string_view bar, Metre metre, double first_tempo, double last_tempo,
           double seconds = 40)
      : strengths(noise(seconds)) {
    const std::size_t steps_a_beat = bar.size() / beats_per_bar(metre);
    double time = 0.5;
    for (std::size_t step = 0; time < seconds - 0.1; ++step) {
      const std::size_t place = step % bar.size();
      if (place == 0) {
        if (!chords.empty()) chords.back().end = time;
        chords.push_back({time, seconds, {pitch_class(5 * static_cast<int>(chords.size()))}});
      }
      if (step % steps_a_beat == 0) {
        beats.push_back({time, static_cast<int>(place / steps_a_beat) + 1});
      }
      strike(bar[place], time);
      time += 60 / std::lerp(first_tempo, last_tempo, time / seconds) /
              static_cast<double>(steps_a_beat);
    }
  }

  void strike(char drum, double time) {
    constexpr std::array<float, Onsets::kBands> kKick{14, 12, 7, 5, 4, 4, 4, 4};
    constexpr std::array<float, Onsets::kBands> kSnare{1, 3, 8, 9, 9, 10, 10, 10};
    constexpr std::array<float, Onsets::kBands> kHat{0, 0, 0, 0, 1, 2, 3, 3};
    const auto& sound = drum == 'K' ? kKick : drum == 'S' ? kSnare : kHat;
    const auto frame = static_cast<std::size_t>(time / kOnsetPeriod);
    for (std::size_t i = 0; i < 2 * sound.size(); ++i) {
      strengths[frame + i / sound.size()][i % sound.size()] += sound[i % sound.size()];
    }
  }

  void append(const Drumming& next, double silence) {
    strengths.resize(strengths.size() + static_cast<std::size_t>(silence / kOnsetPeriod));
    const double shift = static_cast<double>(strengths.size()) * kOnsetPeriod;
    strengths.insert(strengths.end(), next.strengths.begin(), next.strengths.end());
    for (const Beat& beat : next.beats) beats.push_back({beat.time + shift, beat.position});
    for (const TimedChord& chord : next.chords) {
      chords.push_back({chord.start + shift, chord.end + shift, chord.chord});
    }
  }

  /// The F-measure of beats that are within 70 ms and in the right place in their bar.
  [[nodiscard]] double agreement(const Rhythm& rhythm) const {
    const auto right = std::ranges::count_if(beats, [&](const Beat& played) {
      return std::ranges::any_of(rhythm.beats, [&](const Beat& found) {
        return std::abs(found.time - played.time) < 0.07 && found.position == played.position;
      });
    });
    return 2.0 * static_cast<double>(right) /
           static_cast<double>(beats.size() + rhythm.beats.size());
  }
};

TEST_CASE("Beats and bars are found in each metre, through a drifting tempo") {
  const auto [bar, metre, tempo] = GENERATE(table<std::string_view, Metre, double>({
      {"KhShKhSh", Metre::FourFour, 115},
      {"KhShKhSh", Metre::FourFour, 85},
      {"KhShSh", Metre::ThreeFour, 130},
      {"KhhShh", Metre::SixEight, 62},
  }));
  CAPTURE(bar, tempo);
  const Drumming played(bar, metre, 0.92 * tempo, 1.08 * tempo);
  const auto rhythm = track_rhythm(onsets_of(played.strengths), played.chords, {});
  REQUIRE(rhythm);
  CHECK(rhythm->metre == metre);
  CHECK(rhythm->tempo == Approx(tempo).epsilon(0.02));
  CHECK(played.agreement(*rhythm) > 0.95);
}

TEST_CASE("Rhythm depends on neither the level nor the excerpt's start") {
  Drumming played("KhShKhSh", Metre::FourFour, 110, 110);
  const Rhythm plain = track_rhythm(onsets_of(played.strengths), played.chords, {}).value();
  Onsets quiet = onsets_of(played.strengths, 0.001F);
  quiet.start = 100;
  for (TimedChord& chord : played.chords) chord = {chord.start + 100, chord.end + 100, chord.chord};
  const Rhythm moved = track_rhythm(quiet, played.chords, {}).value();
  REQUIRE(moved.beats.size() == plain.beats.size());
  CHECK(moved.beats[9].time == Approx(plain.beats[9].time + 100).epsilon(0).margin(0.005));
}

TEST_CASE("A section with half the strokes is counted like the rest") {
  Drumming played("KhShKhSh", Metre::FourFour, 140, 140, 90);
  const Drumming slow("KhShKhSh", Metre::FourFour, 70, 70, 30);
  std::ranges::copy(slow.strengths, played.strengths.begin());
  const Rhythm rhythm = track_rhythm(onsets_of(played.strengths), {}, {}).value();
  const auto off_tempo = [&](const Beat& beat, const Beat& next) {
    return std::abs(std::log2((next.time - beat.time) * rhythm.tempo / 60)) > 0.6;
  };
  CHECK(std::ranges::adjacent_find(rhythm.beats, off_tempo) == rhythm.beats.end());
}

TEST_CASE("A hinted tempo or metre overrides what is heard") {
  const Drumming played("KhShKhSh", Metre::FourFour, 120, 120);
  const auto hinted = [&](RhythmHints hints) {
    return track_rhythm(onsets_of(played.strengths), played.chords, hints).value();
  };
  CHECK(hinted({58, {}}).tempo == Approx(60).epsilon(0.01));
  CHECK(hinted({245, {}}).tempo == Approx(240).epsilon(0.01));
  const Rhythm waltz = hinted({{}, Metre::ThreeFour});
  CHECK(waltz.metre == Metre::ThreeFour);
  CHECK(std::ranges::max(waltz.beats, {}, &Beat::position).position == 3);
  CHECK_THROWS_AS(hinted({0, {}}), std::invalid_argument);
}

TEST_CASE("Noise and silence have no pulse, unless the user gives a tempo") {
  const std::vector<TimedChord> held{{0, 30, {0}}};
  const Onsets onsets = onsets_of(noise(30), GENERATE(1.F, 0.F));
  CHECK_FALSE(track_rhythm(onsets, held, {}));
  CHECK(track_rhythm(onsets, held, {100, {}}).value().tempo == Approx(100).epsilon(0.14));
  CHECK_FALSE(track_rhythm({}, {}, {}));
}

TEST_CASE("Beats are in order, inside the audio and counted up, for any length and hint") {
  std::mt19937 random(7);
  for (unsigned trial = 0; trial < 60; ++trial) {
    const double seconds = std::pow(1.09, trial) / 20;
    const double tempo = trial % 3 == 0 ? kSlowestTempo : kFastestTempo - random() % 300;
    const std::vector<TimedChord> held{{0, seconds, {0}}};
    const auto rhythm = track_rhythm(onsets_of(noise(seconds, trial)), held, {tempo, {}});
    CHECK((rhythm || seconds < 7));
    if (!rhythm) continue;
    CHECK(rhythm->beats.front().time >= 0);
    CHECK(rhythm->beats.back().time <= seconds);
    const auto broken = [&](const Beat& beat, const Beat& next) {
      return next.time <= beat.time || next.position > beats_per_bar(rhythm->metre) ||
             (next.position != 1 && next.position != beat.position + 1);
    };
    CHECK(std::ranges::adjacent_find(rhythm->beats, broken) == rhythm->beats.end());
  }
}

TEST_CASE("No beat is lost or doubled where a long recording's passes meet") {
  // They meet at 761 s.
  const Drumming played("KhShKhSh", Metre::FourFour, 100, 120, 830);
  const Rhythm rhythm = track_rhythm(onsets_of(played.strengths), played.chords, {}).value();
  const auto uneven = [](const Beat& beat, const Beat& next) {
    return next.time - beat.time < 0.45 || next.time - beat.time > 0.65;
  };
  CHECK(std::ranges::adjacent_find(rhythm.beats, uneven) == rhythm.beats.end());
  CHECK(played.agreement(rhythm) > 0.995);
}

TEST_CASE("Silence around a song holds no beats and changes none") {
  const Drumming played("KhShKhSh", Metre::FourFour, 120, 120, 24);
  const Rhythm alone = track_rhythm(onsets_of(played.strengths), {}, {}).value();
  constexpr int kMinute = 2584;
  Strengths padded = played.strengths;
  padded.insert(padded.begin(), kMinute, {});
  padded.insert(padded.end(), kMinute, {});
  const Rhythm rhythm = track_rhythm(onsets_of(padded), {}, {}).value();
  CHECK(rhythm.tempo == Approx(alone.tempo).epsilon(0.002));
  CHECK(rhythm.beats.front().time > 59.9);
  CHECK(rhythm.beats.back().time < 84.1);
  CHECK(rhythm.pulses.empty());
}

TEST_CASE("Songs that follow each other keep their own tempo and metre") {
  const auto [tempo, silence] =
      GENERATE(table<double, double>({{160, 0}, {160, 0.7}, {130, 0}, {130, 3}, {140, 20}}));
  CAPTURE(tempo, silence);
  Drumming played("KhShKhSh", Metre::FourFour, 130, 130, 50);
  played.append(Drumming("KSS", Metre::ThreeFour, tempo, tempo, 40), silence);
  const Rhythm rhythm = track_rhythm(onsets_of(played.strengths), played.chords, {}).value();
  REQUIRE(rhythm.pulses.size() == 2);
  CHECK(rhythm.pulses[0].tempo == Approx(130).epsilon(0.01));
  CHECK(rhythm.pulses[1].tempo == Approx(tempo).epsilon(0.01));
  CHECK(rhythm.pulses[0].metre == Metre::FourFour);
  CHECK(rhythm.pulses[1].metre == Metre::ThreeFour);
  CHECK(rhythm.pulses[0].end == Approx(50).margin(2.5));
  CHECK(rhythm.pulses[1].start == Approx(50 + silence).margin(2.5));
  CHECK(rhythm.metre == Metre::FourFour);
  CHECK(played.agreement(rhythm) > 0.95);
}

TEST_CASE("An onset's strength is kept within 7%, from silence to far past full scale") {
  for (int step = -100; step < 110; ++step) {
    const float strength = std::pow(1.1F, static_cast<float>(step));
    const Onsets::Frame kept = onsets_of({{strength, 0}}).at(0);
    CHECK(kept[0] == Approx(strength).epsilon(0.07));
    CHECK(kept[1] == 0);
  }
}

TEST_CASE("The beat carries on through a rest") {
  std::vector<BeatEvidence> evidence(1000);
  std::vector<int> expected;
  for (int frame = 5; frame < 1000; frame += 20) {
    expected.push_back(frame);
    evidence[frame].beat = frame < 400 || frame > 600 ? 0.9F : 0;
  }
  CHECK(beat_path(evidence, {12, 60}) == expected);
}

TEST_CASE("A bar is cut short where the downbeats move for good, but not for one stray accent") {
  std::vector<HeardBeat> beats;
  std::vector<int> expected;
  for (int bar = 0; bar < 17; ++bar) {
    for (int position = 1; position <= (bar == 8 ? 2 : 4); ++position) {
      expected.push_back(position);
      beats.push_back({0, {0.9F, position == (bar == 3 ? 3 : 1) ? 0.8F : 0.05F}});
    }
  }
  CHECK(std::ranges::equal(group_into_bars(beats, {}, {}), expected, {}, &BarPlace::position));
}

/// 64 beats of half a second. The likelihoods of a downbeat repeat.
std::vector<HeardBeat> beats_like(const std::vector<float>& downbeats, Metre opinion) {
  std::vector<HeardBeat> beats;
  for (int beat = 0; beat < 64; ++beat) {
    beats.push_back({0.5 * beat, {0.95F, downbeats[beat % downbeats.size()]}});
    beats.back().evidence.metre[static_cast<std::size_t>(opinion)] = 4;
  }
  return beats;
}

std::vector<TimedChord> chords_every(double seconds, double start = 0) {
  std::vector<TimedChord> chords;
  for (int n = 0; n * seconds < 32; ++n) {
    chords.push_back({start + n * seconds, start + (n + 1) * seconds, {pitch_class(5 * n)}});
  }
  return chords;
}

TEST_CASE("The chords decide between the two halves of a bar, if the network cannot") {
  const std::vector beats = beats_like({0.45F, 0.02F}, Metre::FourFour);
  CHECK(group_into_bars(beats, chords_every(2), {})[8].position == 1);
  CHECK(group_into_bars(beats, chords_every(2, 1), {})[8].position == 3);
}

TEST_CASE("2/4 and 12/8 are told from 4/4 and 6/8 by their downbeats") {
  const auto metre = [](const std::vector<float>& downbeats, Metre opinion, double chord_seconds) {
    return group_into_bars(beats_like(downbeats, opinion), chords_every(chord_seconds), {})[8]
        .metre;
  };
  CHECK(metre({0.95F, 0}, Metre::FourFour, 1) == Metre::TwoFour);
  CHECK(metre({0.9F, 0, 0.5F, 0}, Metre::FourFour, 1) == Metre::FourFour);
  CHECK(metre({0.9F, 0}, Metre::SixEight, 1) == Metre::SixEight);
  CHECK(metre({0.9F, 0, 0.5F, 0}, Metre::SixEight, 2) == Metre::TwelveEight);
}

/// A path through beats that are all heard clearly.
struct ClearBeats {
  std::vector<int> path;
  std::vector<BeatEvidence> evidence = std::vector<BeatEvidence>(10);

  void add(int gap, int seconds) {
    for (int beat = 0; beat < seconds * kBeatFrameRate / gap; ++beat) {
      path.push_back(static_cast<int>(evidence.size()));
      evidence.push_back({0.9F, 0, {1, 0, 0}, 1});
      evidence.resize(evidence.size() + gap - 1);
    }
  }

  [[nodiscard]] std::vector<int> counted() const {
    return on_one_level(path, evidence, {12, 59}, expected_tempo({}));
  }
};

TEST_CASE("Doubtful beats between sure ones count only towards a common tempo") {
  const auto [gap, counted] = GENERATE(table<int, int>({{26, 26}, {15, 30}}));
  ClearBeats beats;
  beats.add(gap, 40);
  for (std::size_t i = 1; i < beats.path.size(); i += 2) beats.evidence[beats.path[i]].beat = 0.5F;
  const std::vector level = beats.counted();
  CHECK(level[9] - level[8] == counted);
  for (BeatEvidence& frame : beats.evidence) frame.metre = {0, 1, 0};
  CHECK(beats.counted() == beats.path);
}

TEST_CASE("Songs with longer chords are expected to be slower") {
  CHECK(expected_tempo(chords_every(4)) < expected_tempo({}));
  CHECK(expected_tempo(chords_every(1)) > expected_tempo({}));
}

TEST_CASE("A passing cross-rhythm is no other song, but another tempo is") {
  const auto [gap, seconds, songs] =
      GENERATE(table<int, int, std::size_t>({{16, 35, 1}, {32, 35, 1}, {20, 35, 3}, {16, 90, 3}}));
  CAPTURE(gap, seconds);
  ClearBeats beats;
  beats.add(24, 80);
  beats.add(gap, seconds);
  beats.add(24, 70);
  REQUIRE(steady_stretches(beats.path, beats.evidence).size() == songs);
  const auto astray = [](int frame, int next) { return next - frame < 20 || next - frame > 28; };
  const std::vector level = beats.counted();
  if (songs == 1) CHECK(std::ranges::adjacent_find(level, astray) == level.end());
}

}  // namespace
}  // namespace chordcl::music
