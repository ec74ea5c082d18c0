#include "formats/json.hpp"

#include <array>

#include "chordcl/music/naming.hpp"
#include "formats/writers.hpp"

namespace chordcl::formats {
namespace {

/// Rises when a field changes its meaning or goes; new fields may come without that.
constexpr int kJsonVersion = 1;

template <typename Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

Json key_json(std::optional<music::Key> key) { return key ? Json(music::key_label(*key)) : Json(); }

Json options_json(const Sheet& sheet) {
  constexpr std::array kVocabularies{"majmin", "sevenths", "full"};
  constexpr std::array kNotations{"letters", "roman", "nashville"};
  const auto& analysis = sheet.song.options;
  const auto& display = sheet.options.display;
  const auto& hints = sheet.song.options.rhythm;
  return {{"vocabulary", kVocabularies.at(static_cast<std::size_t>(analysis.vocabulary))},
          {"tuning_hz", or_null(analysis.tuning_hz)},
          {"start", analysis.excerpt.start},
          {"end", or_null(analysis.excerpt.end)},
          {"transpose", display.transpose},
          {"capo", display.capo},
          {"simplify", display.simplify},
          {"notation", kNotations.at(static_cast<std::size_t>(display.notation))},
          {"key", key_json(sheet.song.options.key)},
          {"bpm", or_null(hints.tempo)},
          {"metre", hints.metre ? Json(metre_name(*hints.metre)) : Json()}};
}

Json stretch_json(double start, double end) {
  return {{"start", rounded(start, 6)}, {"end", rounded(end, 6)}};
}

Json chord_json(const Sheet& sheet, const music::TimedChord& timed) {
  const auto reading = [&](const music::Chord& chord, double confidence) {
    return Json{{"label", sheet.label(chord, timed.start)},
                {"name", sheet.name(chord, timed.start)},
                {"confidence", rounded(confidence, 3)}};
  };
  Json chord = stretch_json(timed.start, timed.end);
  chord.update(reading(timed.chord, timed.confidence));
  Json& alternatives = chord["alternatives"] = Json::array();
  for (const auto& other : timed.alternatives) {
    alternatives.push_back(reading(other.chord, other.confidence));
  }
  return chord;
}

Json keys_json(const Sheet& sheet) {
  Json keys = Json::array();
  for (const auto& timed : sheet.keys) {
    keys.emplace_back(stretch_json(timed.start, timed.end))["key"] = music::key_label(timed.key);
  }
  return keys;
}

Json beat_json(const music::Beat& beat) {
  return {{"time", rounded(beat.time, 3)}, {"position", beat.position}};
}

/// Adds a member to an open object, an item a line: as one tree, hours of items are large.
template <typename Item, typename ToJson>
void append_array(std::string& text, const std::string& name, const std::vector<Item>& items,
                  ToJson to_json) {
  text += ",\n  " + dump(name) + ": [";
  for (const Item& item : items) {
    text += (&item == items.data() ? "\n    " : ",\n    ") + dump(to_json(item));
  }
  text += items.empty() ? "]" : "\n  ]";
}

}  // namespace

std::string write_json(const Sheet& sheet) {
  const Song& song = sheet.song;
  const bool heard = sheet.song.was_heard();
  const Json json{
      {"format_version", kJsonVersion},
      {"program_version", CHORDCL_VERSION},
      {"model_version", sheet.song.model_version},
      {"title", sheet.song.title},
      {"device", heard ? Json(song.device) : Json()},
      {"options", options_json(sheet)},
      {"warnings", song.warnings},
      {"duration", rounded(song.end - song.start, 6)},
      {"tuning_hz", heard ? Json(rounded(song.tuning_hz, 2)) : Json()},
      {"key", key_json(sheet.key)},
      {"keys", keys_json(sheet)},
      {"tempo", sheet.song.rhythm ? Json(rounded(sheet.song.rhythm->tempo, 1)) : Json()},
      {"metre", sheet.song.rhythm ? Json(metre_name(sheet.song.rhythm->metre)) : Json()}};
  std::string text = dump(json, 2);
  text.erase(text.rfind('\n'));
  append_array(text, "chords", sheet.chords,
               [&](const auto& timed) { return chord_json(sheet, timed); });
  const std::vector<music::Beat> no_beats;
  append_array(text, "beats", sheet.song.rhythm ? sheet.song.rhythm->beats : no_beats, beat_json);
  text += "\n}\n";
  return text;
}

}  // namespace chordcl::formats
