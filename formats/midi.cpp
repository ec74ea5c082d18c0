#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>

#include "chordcl/music/fingering.hpp"
#include "chordcl/music/naming.hpp"
#include "chordcl/music/spelling.hpp"
#include "chordcl/text.hpp"
#include "formats/layout.hpp"
#include "formats/writers.hpp"

namespace chordcl::formats {
namespace {

constexpr int kQuarterTicks = 480;
constexpr int kSixteenthTicks = kQuarterTicks / 4;

std::string big_endian(std::int64_t value, int bytes) {
  std::string text;
  for (int byte = bytes - 1; byte >= 0; --byte) text += static_cast<char>(value >> (8 * byte));
  return text;
}

std::string variable_length(std::int64_t value) {
  std::string text(1, static_cast<char>(value & 0x7F));
  while ((value >>= 7) > 0) text.insert(text.begin(), static_cast<char>(value | 0x80));
  return text;
}

std::string midi_bytes(std::initializer_list<int> values) { return {values.begin(), values.end()}; }

/// Events are added in the order of time.
class MidiTrack {
 public:
  enum Meta : std::uint8_t {
    Name = 0x03,
    Marker = 0x06,
    End = 0x2F,
    Tempo = 0x51,
    TimeSignature = 0x58,
    KeySignature = 0x59
  };

  void add(std::int64_t tick, const std::string& event) {
    events_ += variable_length(tick - std::exchange(tick_, tick)) + event;
  }

  void add(std::int64_t tick, Meta kind, const std::string& data) {
    add(tick, midi_bytes({0xFF, kind}) + variable_length(std::ssize(data)) + data);
  }

  std::string finish() {
    add(tick_, End, "");
    return "MTrk" + big_endian(std::ssize(events_), 4) + events_;
  }

 private:
  std::string events_;
  std::int64_t tick_ = 0;
};

/// One track of tempo, metre, keys and chord names, and one of notes.
class MidiWriter {
 public:
  explicit MidiWriter(const Sheet& sheet) : sheet_(sheet) {}

  std::string write() {
    map_.add(0, MidiTrack::Name, printable(sheet_.song.title));
    notes_.add(0, MidiTrack::Name, "Chords");
    notes_.add(0, midi_bytes({0xC0, 0}));  // Piano
    if (sheet_.song.rhythm && !sheet_.bars.empty()) {
      write_bars();
    } else {
      write_freely();
    }
    return "MThd" + big_endian(6, 4) + big_endian(1, 2) + big_endian(2, 2) +
           big_endian(kQuarterTicks, 2) + map_.finish() + notes_.finish();
  }

 private:
  void write_freely() {
    constexpr int kTicksPerSecond = 2 * kQuarterTicks;
    set_tempo(kTicksPerSecond, 1);
    for (const auto& bar : sheet_.bars) {
      tick_ = std::llround(bar.start() * kTicksPerSecond);
      play(bar, bar.chords.front(), std::llround(bar.end() * kTicksPerSecond) - tick_);
    }
  }

  void write_bars() {
    const bool compound = is_compound(sheet_.song.rhythm->metre);
    const int beat_ticks = compound ? 3 * kQuarterTicks / 2 : kQuarterTicks;
    lead_in(beat_ticks);
    for (const auto& bar : sheet_.bars) {
      const int beats = is_pickup(sheet_, bar) ? bar.beats() : written_beats(sheet_, bar);
      set_metre(compound ? 3 * beats : beats, compound ? 3 : 2, beat_ticks);
      for (const auto& placed : bar.chords) {
        play(bar, placed, std::int64_t{placed.beats} * beat_ticks);
        for (int beat = 1; beat <= placed.beats; ++beat) {
          advance(beat_ticks, bar.times[placed.first_beat + beat]);
        }
      }
    }
  }

  /// Fills the time before the first bar with sixteenths at nearly the song's tempo, so that the
  /// file lines up with the recording from 0 and its bar lines are the song's.
  void lead_in(int beat_ticks) {
    const double seconds = sheet_.bars.front().start();
    if (seconds < 0.03) return;  // It would take a tempo beyond what sequencers accept.
    const double beats = seconds * sheet_.song.rhythm->tempo / 60;
    const auto sixteenths = std::max(1LL, std::llround(beats * beat_ticks / kSixteenthTicks));
    const auto ticks = sixteenths * kSixteenthTicks;
    const int odd = static_cast<int>(sixteenths % 16);
    set_tempo(ticks, seconds);
    if (odd > 0) set_metre(odd, 4, kQuarterTicks);
    tick_ = std::int64_t{odd} * kSixteenthTicks;
    if (tick_ < ticks) set_metre(4, 2, kQuarterTicks);
    tick_ = ticks;
    seconds_ = seconds;
  }

  void advance(int ticks, double until) {
    set_tempo(ticks, until - std::exchange(seconds_, until));
    tick_ += ticks;
  }

  void set_tempo(std::int64_t ticks, double seconds) {
    const auto microseconds =
        std::llround(1e6 * seconds * kQuarterTicks / static_cast<double>(ticks));
    map_.add(tick_, MidiTrack::Tempo, big_endian(std::clamp(microseconds, 1LL, 0xFFFFFFLL), 3));
  }

  void set_metre(int count, int unit_power, int beat_ticks) {
    const std::string metre = midi_bytes({count, unit_power, 24 * beat_ticks / kQuarterTicks, 8});
    if (std::exchange(metre_, metre) != metre) map_.add(tick_, MidiTrack::TimeSignature, metre);
  }

  void play(const music::Bar& bar, const music::BarChord& placed, std::int64_t ticks) {
    const music::Chord chord = sheet_.chords[placed.index].chord;
    const auto key = music::key_at(sheet_.keys, bar.middle());
    if (std::exchange(key_, key) != key) {
      map_.add(tick_, MidiTrack::KeySignature,
               midi_bytes({music::key_signature(*key), static_cast<int>(key->mode)}));
    }
    if (std::exchange(chord_, chord) != chord) {
      map_.add(tick_, MidiTrack::Marker, music::chord_name(chord, key));
    }
    const std::vector<int> voicing = music::piano_voicing(chord);
    for (const int note : voicing) notes_.add(tick_, midi_bytes({0x90, note, 80}));
    for (const int note : voicing) notes_.add(tick_ + ticks, midi_bytes({0x80, note, 0}));
  }

  const Sheet& sheet_;
  MidiTrack map_;
  MidiTrack notes_;
  std::int64_t tick_ = 0;
  double seconds_ = 0;
  std::string metre_;
  std::optional<music::Key> key_;
  music::Chord chord_;
};

}  // namespace

std::string write_midi(const Sheet& sheet) { return MidiWriter(sheet).write(); }

}  // namespace chordcl::formats
