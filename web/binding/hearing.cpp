// A worker hears one recording, or one microphone.

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>
#include <utility>

#include "chordcl/describe.hpp"
#include "chordcl/live.hpp"
#include "chordcl/stream.hpp"
#include "web/binding/requests.hpp"

namespace chordcl::web {
namespace {

std::optional<SongStream> stream;
std::optional<live::Listener> listener;
double listening_rate = 0;

std::span<const float> samples_in(const Request& request) {
  return {reinterpret_cast<const float*>(request.bytes.data()),
          request.bytes.size() / sizeof(float)};
}

}  // namespace

Answer begin_recording(const Request& request) {
  stream.emplace(request["rate"].get<double>(), request["channels"].get<int>());
  return {};
}

Answer push_recording(const Request& request) {
  stream.value().push(samples_in(request));
  return {};
}

Answer finish_recording(const Request& request) {
  Song song = stream.value().finish();
  stream.reset();
  song.file = request["name"];
  song.title = title_from_name(song.file);
  return saved(std::move(song));
}

Answer begin_listening(const Request& request) {
  listening_rate = request["rate"];
  listener.emplace(listening_rate);
  return {};
}

Answer listen(const Request& request) {
  const std::span samples = samples_in(request);
  live::Status& status = listener.value().status();
  status.display = display_in(request["settings"]);
  listener->push(samples);
  float peak = 0;
  for (const float sample : samples) peak = std::max(peak, std::abs(sample));
  status.meter(peak, static_cast<double>(samples.size()) / listening_rate);

  const music::Chord& chord = status.reading.chord;
  Json recent = Json::array();
  for (const music::TimedChord& timed : status.recent) {
    if (!timed.chord.is_none()) recent.push_back(status.name(timed.chord));
  }
  const Instrument instrument = instrument_in(request["settings"]);
  return {{{"figure", chord.is_none() || status.pitch
                          ? ""
                          : figure_markup(chord, status.key, status.display, instrument)},
           {"note", status.pitch ? status.pitch_name() : ""},
           {"cents", status.tuning_cents},
           {"key", status.key ? music::key_name(*status.key) : ""},
           {"recent", recent},
           {"level", status.level},
           {"isClipping", status.is_clipping()}}};
}

}  // namespace chordcl::web
