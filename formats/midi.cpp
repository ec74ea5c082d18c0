#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>
#include <utility>

#include "chordcl/music/fingering.hpp"
#include "chordcl/music/naming.hpp"
#include "chordcl/music/spelling.hpp"
#include "chordcl/text.hpp"
#include "formats/layout.hpp"
#include "formats/tempo_map.hpp"
#include "formats/writers.hpp"

namespace chordcl::formats {
namespace {

constexpr int kQuarterTicks = 480;
constexpr int kSixteenthTicks = kQuarterTicks / 4;

/// How far a beat may be from its time, in seconds: with rounding, under the 30 ms that is heard.
constexpr double kTolerance = 0.028;

int beat_ticks(music::Metre metre) {
  return is_compound(metre) ? 3 * kQuarterTicks / 2 : kQuarterTicks;
}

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

/// Events of one tick stay in the order that they were added.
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

  void add(std::int64_t tick, const std::string& event) { events_.emplace(tick, event); }

  void add(std::int64_t tick, Meta kind, const std::string& data) {
    add(tick, midi_bytes({0xFF, kind}) + variable_length(std::ssize(data)) + data);
  }

  std::string finish() {
    add(events_.rbegin()->first, End, "");
    std::string bytes;
    std::int64_t last = 0;
    for (const auto& [tick, event] : events_)
      bytes += variable_length(tick - std::exchange(last, tick)) + event;
    return "MTrk" + big_endian(std::ssize(bytes), 4) + bytes;
  }

 private:
  std::multimap<std::int64_t, std::string> events_;
};

/// One track of tempo, metre, keys, sections and chord names, and one of notes.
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
    set_tempo({}, {kTicksPerSecond, 1});
    for (const auto& bar : sheet_.bars) {
      tick_ = std::llround(bar.start() * kTicksPerSecond);
      play(bar, bar.chords.front(), std::llround(bar.end() * kTicksPerSecond) - tick_);
    }
  }

  void write_bars() {
    for (const ChartSection& section : chart_of(sheet_, Folding::None)) {
      const Heading& heading = section.heading;
      rest_until(sheet_.bars[heading.first_bar].start());
      // In brackets, which no chord's name has.
      if (!heading.title.empty())
        map_.add(tick_, MidiTrack::Marker, "[" + printable(heading.title) + "]");
      for (std::size_t bar = heading.first_bar; bar < heading.end_bar; ++bar) write_bar(bar);
    }
    const std::vector<TickTime> corners = fewest_tempi(beats_, kTolerance);
    for (std::size_t next = 1; next < corners.size(); ++next)
      set_tempo(corners[next - 1], corners[next]);
  }

  void write_bar(std::size_t index) {
    const music::Bar& bar = sheet_.bars[index];
    const bool compound = is_compound(bar.metre);
    const int beats =
        index + 1 == sheet_.bars.size() && index > 0 ? sheet_.written_beats(index) : bar.beats();
    const int ticks = beat_ticks(bar.metre);
    set_metre(compound ? 3 * beats : beats, compound ? 3 : 2, ticks);
    for (const auto& placed : bar.chords) {
      play(bar, placed, std::int64_t{placed.beats} * ticks);
      for (int beat = 1; beat <= placed.beats; ++beat) {
        beats_.push_back({tick_ += ticks, bar.times[placed.first_beat + beat]});
      }
    }
  }

  /// Fills a time without bars with sixteenths at nearly the song's tempo, so that the file lines
  /// up with the recording from 0 and its bar lines are the song's.
  void rest_until(double time) {
    const double seconds = time - beats_.back().seconds;
    if (seconds < kTolerance) return;
    const music::Pulse pulse = music::pulse_at(*sheet_.song.rhythm, time);
    const auto sixteenths = std::max(
        1LL, std::llround(seconds * pulse.tempo / 60 * beat_ticks(pulse.metre) / kSixteenthTicks));
    const std::int64_t end = tick_ + sixteenths * kSixteenthTicks;
    const int odd = static_cast<int>(sixteenths % 16);
    if (odd > 0) set_metre(odd, 4, kQuarterTicks);
    tick_ += std::int64_t{odd} * kSixteenthTicks;
    if (tick_ < end) set_metre(4, 2, kQuarterTicks);
    beats_.push_back({tick_ = end, time});
  }

  void set_tempo(TickTime from, TickTime to) {
    const auto microseconds = std::llround(1e6 * (to.seconds - from.seconds) * kQuarterTicks /
                                           static_cast<double>(to.tick - from.tick));
    map_.add(from.tick, MidiTrack::Tempo, big_endian(std::clamp(microseconds, 1LL, 0xFFFFFFLL), 3));
  }

  void set_metre(int count, int unit_power, int ticks) {
    const std::string metre = midi_bytes({count, unit_power, 24 * ticks / kQuarterTicks, 8});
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
  std::vector<TickTime> beats_{{}};
  std::string metre_;
  std::optional<music::Key> key_;
  music::Chord chord_;
};

}  // namespace

std::string write_midi(const Sheet& sheet) { return MidiWriter(sheet).write(); }

}  // namespace chordcl::formats
