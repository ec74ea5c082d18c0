#include "song/beat_tracker.hpp"

#include <algorithm>
#include <cmath>
#include <random>

#include "song/beat_bars.hpp"
#include "song/beat_level.hpp"
#include "song/beat_path.hpp"
#include "song/beat_stretches.hpp"
#include "tests/support/catch.hpp"

namespace chordcl::music {
namespace {

constexpr double kOnsetPeriod = 256.0 / 11025;

float logit_of(float probability) { return std::log(probability / (1 - probability)); }

/// What a network might make of a performance. tests/accuracy/test_rhythm.py has the real one.
struct Performance {
  struct Frame {
    float loudness = 1;
    float beat = 0.01F;
    float downbeat = 0.01F;
    Metre metre = Metre::FourFour;
  };
  std::vector<Frame> frames;
  std::vector<TimedChord> chords;
  std::vector<Beat> beats;

  /// Sound without a pulse, or silence.
  explicit Performance(double seconds, float loudness = 1)
      : frames(static_cast<std::size_t>(seconds / kOnsetPeriod), {loudness}) {}

  /// Each bar has a new chord.
  Performance(Metre metre, double first_tempo, double last_tempo, double seconds = 40)
      : Performance(seconds) {
    for (Frame& frame : frames) frame.metre = metre;
    double time = 0.2;
    for (int beat = 0; time < seconds - 0.1; ++beat) {
      const int position = beat % beats_per_bar(metre) + 1;
      if (position == 1) {
        if (!chords.empty()) chords.back().end = time;
        chords.push_back({time, seconds, {pitch_class(5 * static_cast<int>(chords.size()))}});
      }
      beats.push_back({time, position});
      hear(time, 0.9F, position == 1 ? 0.8F : 0.05F);
      time += 60 / std::lerp(first_tempo, last_tempo, time / seconds);
    }
  }

  void hear(double time, float beat, float downbeat) {
    const double centre = time / kOnsetPeriod;
    for (auto frame = static_cast<int>(centre - 0.5); frame < centre + 1.5; ++frame) {
      const auto near = static_cast<float>(std::clamp(1.5 - std::abs(frame - centre), 0.02, 1.));
      frames[frame].beat = near * beat;
      frames[frame].downbeat = near * downbeat;
    }
  }

  void append(const Performance& next) {
    const double shift = static_cast<double>(frames.size()) * kOnsetPeriod;
    frames.insert(frames.end(), next.frames.begin(), next.frames.end());
    for (const Beat& beat : next.beats) beats.push_back({beat.time + shift, beat.position});
    for (const TimedChord& chord : next.chords) {
      chords.push_back({chord.start + shift, chord.end + shift, chord.chord});
    }
  }

  [[nodiscard]] std::optional<Rhythm> track(const RhythmHints& hints = {}, double start = 0) const {
    Onsets onsets;
    onsets.start = start;
    onsets.period = kOnsetPeriod;
    BeatFrames heard;
    for (const Frame& frame : frames) {
      onsets.add(std::array{frame.loudness});
      std::array<float, BeatFrames::kLogits> logits{logit_of(frame.beat), logit_of(frame.downbeat)};
      logits[2 + static_cast<int>(frame.metre)] = 3;
      heard.add(logits);
    }
    return track_rhythm(onsets, heard, chords, hints);
  }

  /// The F-measure of beats that are within 70 ms and in the right place in their bar.
  [[nodiscard]] double agreement(const Rhythm& rhythm) const {
    const auto right = std::ranges::count_if(beats, [&](const Beat& played) {
      const auto found =
          std::ranges::lower_bound(rhythm.beats, played.time - 0.07, {}, &Beat::time);
      return found != rhythm.beats.end() && found->time < played.time + 0.07 &&
             found->position == played.position;
    });
    return 2.0 * static_cast<double>(right) /
           static_cast<double>(beats.size() + rhythm.beats.size());
  }
};

TEST_CASE("Beats and bars are found in each metre, through a drifting tempo") {
  const auto [metre, tempo] = GENERATE(table<Metre, double>({
      {Metre::FourFour, 170},
      {Metre::FourFour, 55},
      {Metre::ThreeFour, 130},
      {Metre::SixEight, 62},
      {Metre::TwoFour, 120},
      {Metre::TwelveEight, 70},
  }));
  CAPTURE(metre, tempo);
  const Performance played(metre, 0.92 * tempo, 1.08 * tempo);
  const Rhythm rhythm = played.track().value();
  CHECK(rhythm.metre == metre);
  CHECK(rhythm.tempo == Approx(tempo).epsilon(0.02));
  CHECK(played.agreement(rhythm) > 0.99);
}

TEST_CASE("Rhythm depends on neither the level nor the excerpt's start") {
  Performance played(Metre::FourFour, 110, 110);
  const Rhythm plain = played.track().value();
  for (Performance::Frame& frame : played.frames) frame.loudness = 0.001F;
  for (TimedChord& chord : played.chords) chord = {chord.start + 100, chord.end + 100, chord.chord};
  const Rhythm moved = played.track({}, 100).value();
  REQUIRE(moved.beats.size() == plain.beats.size());
  CHECK(moved.beats[9].time == Approx(plain.beats[9].time + 100).epsilon(0).margin(0.005));
}

TEST_CASE("Songs with longer chords are expected to be slower") {
  const auto with_bars_at = [](double tempo) {
    return expected_tempo(Performance(Metre::FourFour, tempo, tempo).chords);
  };
  CHECK(with_bars_at(60) < expected_tempo({}));
  CHECK(with_bars_at(200) > expected_tempo({}));
}

TEST_CASE("A section with half the beats is counted like the rest") {
  Performance played(Metre::FourFour, 70, 70, 30);
  played.append(Performance(Metre::FourFour, 140, 140, 60));
  const Rhythm rhythm = played.track().value();
  const auto off_tempo = [&](const Beat& beat, const Beat& next) {
    return std::abs(std::log2((next.time - beat.time) * rhythm.tempo / 60)) > 0.6;
  };
  CHECK(std::ranges::adjacent_find(rhythm.beats, off_tempo) == rhythm.beats.end());
}

TEST_CASE("A hinted tempo or metre overrides what is heard") {
  const Performance played(Metre::FourFour, 120, 120);
  CHECK(played.track({58, {}}).value().tempo == Approx(60).epsilon(0.01));
  CHECK(played.track({245, {}}).value().tempo == Approx(240).epsilon(0.01));
  const Rhythm waltz = played.track({{}, Metre::ThreeFour}).value();
  CHECK(waltz.metre == Metre::ThreeFour);
  CHECK(std::ranges::max(waltz.beats, {}, &Beat::position).position == 3);
  CHECK_THROWS_AS(played.track({0, {}}), std::invalid_argument);
}

TEST_CASE("Without likely beats there is no pulse, unless the user gives a tempo") {
  Performance held(30, GENERATE(1.F, 0.F));
  held.chords = {{0, 30, {0}}};
  CHECK_FALSE(held.track());
  CHECK(held.track({100, {}}).value().tempo == Approx(100).epsilon(0.14));
  CHECK_FALSE(Performance(0).track());
}

TEST_CASE("Beats are in order, inside the audio and counted up, for any evidence and hint") {
  std::mt19937 random(7);
  std::uniform_real_distribution<float> chance(0.01F, 0.99F);
  for (unsigned trial = 0; trial < 70; ++trial) {
    const double seconds = std::pow(1.11, trial) / 20;
    Performance played(seconds);
    played.chords = {{0, seconds, {0}}};
    for (Performance::Frame& frame : played.frames) {
      frame = {1, chance(random), chance(random), static_cast<Metre>(random() % kMetres)};
    }
    RhythmHints hints;
    if (trial % 2 == 0)
      hints.tempo = trial % 3 == 0 ? kSlowestTempo : kFastestTempo - random() % 300;
    const auto rhythm = played.track(hints);
    CAPTURE(trial);
    CHECK((rhythm || seconds < 9));
    if (!rhythm) continue;
    CHECK(rhythm->beats.front().time >= 0);
    CHECK(rhythm->beats.back().time <= seconds);
    const auto broken = [&](const Beat& beat, const Beat& next) {
      const Pulse pulse = pulse_at(*rhythm, next.time);
      return next.time <= beat.time || next.position > beats_per_bar(pulse.metre) ||
             (next.position != 1 && next.position != beat.position + 1 && next.time != pulse.start);
    };
    CHECK(std::ranges::adjacent_find(rhythm->beats, broken) == rhythm->beats.end());
  }
}

TEST_CASE("No beat is lost or doubled where a long recording's passes meet") {
  // They meet at 761 s.
  const Performance played(Metre::FourFour, 100, 120, 830);
  const Rhythm rhythm = played.track().value();
  CHECK(rhythm.pulses.empty());
  CHECK(played.agreement(rhythm) == 1);
}

TEST_CASE("Silence around a song holds no beats and changes none") {
  Performance padded(60, 0);
  padded.append(Performance(Metre::FourFour, 120, 120, 24));
  padded.append(Performance(60, 0));
  const Rhythm rhythm = padded.track().value();
  CHECK(rhythm.tempo == Approx(120).epsilon(0.002));
  CHECK(padded.agreement(rhythm) == 1);
  CHECK(rhythm.pulses.empty());
}

TEST_CASE("Songs that follow each other keep their own tempo and metre") {
  const auto [tempo, silence] =
      GENERATE(table<double, double>({{160, 0}, {160, 0.7}, {130, 0}, {130, 3}, {140, 20}}));
  CAPTURE(tempo, silence);
  Performance played(Metre::FourFour, 130, 130, 50);
  played.append(Performance(silence, 0));
  played.append(Performance(Metre::ThreeFour, tempo, tempo, 40));
  const Rhythm rhythm = played.track().value();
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
    Onsets onsets;
    onsets.add(std::array{strength, 0.F});
    const Onsets::Frame kept = onsets.at(0);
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

TEST_CASE("The chords decide between the two halves of a bar, if the network cannot") {
  Performance played(Metre::FourFour, 120, 120);
  for (const Beat& beat : played.beats)
    played.hear(beat.time, 0.9F, beat.position % 2 ? 0.45F : 0.02F);
  CHECK(played.agreement(played.track().value()) == 1);
  for (TimedChord& chord : played.chords) chord = {chord.start + 1, chord.end + 1, chord.chord};
  CHECK(played.track().value().beats[2].position == 1);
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
