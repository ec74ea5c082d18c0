#include "chordcl/music/naming.hpp"
#include "chordcl/music/spelling.hpp"
#include "formats/json.hpp"
#include "formats/writers.hpp"

namespace chordcl::formats {
namespace {

Json observation(double start, double end, const Json& value, const Json& confidence = {}) {
  return {{"time", rounded(start, 6)},
          {"duration", rounded(rounded(end, 6) - rounded(start, 6), 6)},
          {"value", value},
          {"confidence", confidence}};
}

Json annotation(const Sheet& sheet, const char* name_space, const Json& data) {
  const Song& song = sheet.song;
  return {{"namespace", name_space},
          {"time", song.start},
          {"duration", rounded(song.end - song.start, 6)},
          {"annotation_metadata",
           {{"annotation_tools", "chordcl " CHORDCL_VERSION},
            {"version", sheet.song.model_version},
            {"data_source", "program"}}},
          {"sandbox", Json::object()},
          {"data", data}};
}

}  // namespace

std::string write_jams(const Sheet& sheet) {
  const Song& song = sheet.song;
  Json chords = Json::array();
  for (const auto& timed : sheet.chords) {
    chords.push_back(observation(timed.start, timed.end, sheet.label(timed.chord, timed.start),
                                 rounded(timed.confidence, 3)));
  }
  Json annotations = Json::array({annotation(sheet, "chord", chords)});

  Json keys = Json::array();
  for (const auto& [start, end, key] : sheet.keys) {
    const char* mode = key.mode == music::Mode::Major ? ":major" : ":minor";
    keys.push_back(observation(start, end, music::spell_tonic(key).name() + mode));
  }
  if (!keys.empty()) annotations.push_back(annotation(sheet, "key_mode", keys));

  if (sheet.song.rhythm) {
    Json beats = Json::array();
    for (const auto& beat : sheet.song.rhythm->beats) {
      beats.push_back(observation(beat.time, beat.time, beat.position));
    }
    annotations.push_back(annotation(sheet, "beat", beats));
    // Here JAMS demands a confidence, which is the weight of this tempo among those given.
    Json tempi = Json::array();
    for (const auto& pulse : song.rhythm->pulses)
      tempi.push_back(observation(pulse.start, pulse.end, pulse.tempo, 1));
    if (tempi.empty()) tempi.push_back(observation(song.start, song.end, song.rhythm->tempo, 1));
    annotations.push_back(annotation(sheet, "tempo", tempi));
  }

  Json segments = Json::array();
  for (const music::Section& section : song.sections) {
    const std::string& label = section.label.empty() ? section.name : section.label;
    segments.push_back(observation(section.start, section.end, label));
  }
  if (!segments.empty()) annotations.push_back(annotation(sheet, "segment_open", segments));

  const Json file{{"title", song.title},
                  {"artist", song.artist},
                  {"duration", rounded(song.end, 6)},
                  {"jams_version", "0.3.4"}};
  return dump({{"file_metadata", file}, {"annotations", annotations}, {"sandbox", Json::object()}},
              2) +
         "\n";
}

}  // namespace chordcl::formats
