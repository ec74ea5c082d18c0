#include "song/tuner.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <numbers>
#include <numeric>
#include <utility>

namespace chordcl::live {
namespace {

constexpr std::size_t kTunerMemory = 4096;
/// In samples: a little below a piano's lowest A, and a guitar's 24th fret.
constexpr std::size_t kLongestPeriod = 416;
constexpr std::size_t kShortestPeriod = 7;
constexpr std::size_t kComparedSamples = 512;
/// A mean square of -70 dB.
constexpr double kQuietestNote = 1e-7;
/// How like itself a period later the sound must be, from 0 to 1.
constexpr double kClearHeardNote = 0.6;
constexpr double kClearNote = 0.9;
constexpr double kClearNoteAgainstChord = 0.985;
constexpr int kTunerPartials = 6;
/// Of the strongest partial's amplitude.
constexpr double kNotablePartial = 0.1;
constexpr double kSteadyPartial = 0.35;
constexpr double kAgreeingSemitones = 0.04;
/// A drum does not keep its pitch for so long.
constexpr int kConfirmingReadings = 3;
/// A string that is plucked again is unclear for so many readings.
constexpr int kHeldReadings = 6;

struct Period {
  double samples = 0;
  double clarity = 0;
};

/// Without the offset, and without the high partials, which fall between whole lags.
std::vector<float> dulled(std::span<const float> samples) {
  constexpr float kPole = 0.7F;
  std::vector<float> result;
  result.reserve(samples.size());
  const float mean = std::reduce(samples.begin(), samples.end()) / samples.size();
  float once = 0;
  float twice = 0;
  for (const float sample : samples) {
    once += (1 - kPole) * (sample - mean - once);
    twice += (1 - kPole) * (once - twice);
    result.push_back(twice);
  }
  return result;
}

/// The shortest lag at which the sound is about as like itself as at any (McLeod and Wyvill's
/// rule).
Period find_period(std::span<const float> recent) {
  constexpr std::size_t kSettling = 32;
  const std::vector<float> dull =
      dulled(recent.last(kSettling + kComparedSamples + kLongestPeriod));
  const float* sound = dull.data() + kSettling;
  std::array<float, kLongestPeriod> likeness{};
  for (std::size_t at = 0; at < kComparedSamples; ++at) {
    for (std::size_t lag = 0; lag < kLongestPeriod; ++lag) {
      likeness[lag] += sound[at] * sound[at + lag];
    }
  }
  const double energy = likeness[0];
  if (energy < kQuietestNote * kComparedSamples) return {};
  double later_energy = energy;
  for (std::size_t lag = 0; lag < kLongestPeriod; ++lag) {
    // Each side is scaled by its own energy, since a note dies away.
    likeness[lag] /= std::sqrt(energy * std::max(later_energy, kQuietestNote));
    const double gained = sound[lag + kComparedSamples];
    later_energy += gained * gained - sound[lag] * sound[lag];
  }

  std::vector<Period> peaks;
  const std::size_t first_trough =
      std::ranges::find_if(likeness, [](float value) { return value < 0; }) - likeness.begin();
  for (std::size_t lag = std::max(first_trough, kShortestPeriod); lag + 1 < kLongestPeriod; ++lag) {
    const double before = likeness[lag - 1];
    const double here = likeness[lag];
    const double after = likeness[lag + 1];
    if (here <= before || here < after) continue;
    const double shift = (after - before) / (2 * (2 * here - before - after));
    peaks.push_back({lag + shift, here + (after - before) * shift / 4});
  }
  if (peaks.empty()) return {};
  const double best = std::ranges::max(peaks, {}, &Period::clarity).clarity;
  return *std::ranges::find_if(peaks, [&](Period peak) { return peak.clarity >= best - 0.04; });
}

struct Partial {
  /// In cycles a sample.
  double frequency = 0;
  double amplitude = 0;
};

/// The sinusoid near `frequency`, from how far its phase turns between `window` at the start of
/// `samples` and at their end.
Partial find_partial(std::span<const float> samples, std::span<const float> window,
                     double frequency) {
  constexpr double kTurn = 2 * std::numbers::pi;
  const std::size_t step = samples.size() - window.size();
  const double cosine = 2 * std::cos(kTurn * frequency);
  // Goertzel's recurrence, for the earlier and the later window.
  std::array<double, 2> last{};
  std::array<double, 2> before{};
  for (std::size_t at = 0; at < window.size(); ++at) {
    for (std::size_t side = 0; side < 2; ++side) {
      const double next =
          (window[at] * samples[at + side * step] - before[side]) + cosine * last[side];
      before[side] = std::exchange(last[side], next);
    }
  }
  const std::complex<double> back = std::polar(1., -kTurn * frequency);
  const std::complex<double> earlier = last[0] - back * before[0];
  const std::complex<double> later = last[1] - back * before[1];
  const double surplus =
      std::arg(later * std::conj(earlier) * std::polar(1., -kTurn * frequency * step));
  return {frequency + surplus / (kTurn * step), std::abs(later)};
}

}  // namespace

Tuner::Tuner(double a4_hz) : a4_hz_(a4_hz), recent_(kTunerMemory) {}

void Tuner::push(std::span<const float> samples) {
  samples = samples.last(std::min(samples.size(), kTunerMemory));
  recent_.erase(recent_.begin(), recent_.begin() + std::ssize(samples));
  recent_.insert(recent_.end(), samples.begin(), samples.end());
}

std::optional<Pitch> Tuner::read(const Reading& heard) {
  std::optional<double> semitones;
  if (const std::optional hertz = measure_hertz(heard)) {
    semitones = 69 + 12 * std::log2(*hertz / a4_hz_);
  }
  const std::optional previous = std::exchange(previous_, semitones);
  // In any octave, which is less sure than the cents.
  const auto is_near = [&](std::optional<double> other, double margin) {
    return semitones && other && std::abs(std::remainder(*semitones - *other, 12)) < margin;
  };
  agreeing_ = is_near(previous, kAgreeingSemitones) ? agreeing_ + 1 : 0;
  // A note that is shown may glide, as when its peg is turned.
  if (agreeing_ >= kConfirmingReadings || (is_near(previous, 0.5) && is_near(shown_, 0.5))) {
    // Half of each small step, to calm the needle.
    const bool is_small_step = shown_ && std::abs(*semitones - *shown_) < kAgreeingSemitones;
    shown_ = is_small_step ? std::midpoint(*shown_, *semitones) : *semitones;
    credit_ = std::min(credit_ + 1, kHeldReadings);
  } else if (credit_ > 0) {
    --credit_;
  } else {
    shown_.reset();
  }
  if (!shown_) return std::nullopt;
  const int note = static_cast<int>(std::lround(*shown_));
  return Pitch{note, 100 * (*shown_ - note)};
}

/// A string's upper partials are sharp, and so is its period. So the lowest partial is measured
/// that is strong enough not to waver with rumble and the body's resonances.
std::optional<double> Tuner::measure_hertz(const Reading& heard) const {
  const bool chord_is_heard = !heard.chord.is_none();
  const Period period = find_period(recent_);
  const double needed = chord_is_heard ? kClearNoteAgainstChord : kClearNote;
  if (period.clarity < (heard.note ? kClearHeardNote : needed)) return std::nullopt;

  // Enough periods to part the partials, and to quieten noise.
  const auto length = std::clamp<std::size_t>(std::lround(16 * period.samples), 2048, kTunerMemory);
  const auto step = static_cast<std::size_t>(std::min<double>(3 * period.samples, length / 4.));
  std::vector<float> window(length - step);
  const std::complex<double> turn = std::polar(1., std::numbers::pi / window.size());
  std::complex<double> angle = 1;
  for (float& weight : window) {
    weight = angle.imag() * angle.imag();
    angle *= turn;
  }

  const std::span<const float> samples = std::span(recent_).last(length);
  std::vector<Partial> partials;
  for (int number = 1; number <= kTunerPartials && 2 * number < period.samples; ++number) {
    partials.push_back(find_partial(samples, window, number / period.samples));
  }
  const auto strongest = [&](std::size_t count) {
    const auto first = std::span(partials).first(std::min(count, partials.size()));
    return std::ranges::max(first, {}, &Partial::amplitude).amplitude;
  };
  // A small microphone may lose the lowest two. A chord lacks them anyway.
  if (strongest(chord_is_heard ? 1 : 3) < kNotablePartial * strongest(kTunerPartials)) {
    return std::nullopt;
  }
  const auto lowest = std::ranges::find_if(partials, [&](const Partial& partial) {
    return partial.amplitude >= kSteadyPartial * strongest(3);
  });
  const auto number = static_cast<double>(lowest - partials.begin() + 1);
  const double frequency = lowest->frequency / number;
  if (std::abs(frequency * period.samples - 1) > 0.02) return std::nullopt;
  return frequency * kRate;
}

}  // namespace chordcl::live
