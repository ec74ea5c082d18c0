#include "formats/json.hpp"

#include <algorithm>
#include <map>

#include "chordcl/chart.hpp"
#include "chordcl/music/naming.hpp"
#include "formats/writers.hpp"

namespace chordcl::formats {
namespace {

template <typename Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

Json key_json(std::optional<music::Key> key) { return key ? Json(music::key_label(*key)) : Json(); }

Json options_json(const Sheet& sheet) {
  const auto& analysis = sheet.song.options;
  const auto& display = sheet.options.display;
  return {{"vocabulary", kVocabularyNames.at(static_cast<std::size_t>(analysis.vocabulary))},
          {"tuning_hz", or_null(analysis.tuning_hz)},
          {"start", analysis.excerpt.start},
          {"end", or_null(analysis.excerpt.end)},
          {"track", or_null(analysis.excerpt.track)},
          {"transpose", display.transpose},
          {"capo", display.capo},
          {"simplify", display.simplify},
          {"notation", kNotationNames.at(static_cast<std::size_t>(display.notation))},
          {"key", key_json(analysis.key)},
          {"bpm", or_null(analysis.rhythm.tempo)},
          {"metre", analysis.rhythm.metre ? Json(metre_name(*analysis.rhythm.metre)) : Json()},
          {"bars", analysis.bars}};
}

Json stretch_json(double start, double end) {
  return {{"start", rounded(start, 6)}, {"end", rounded(end, 6)}};
}

void add_names(Json& json, const Sheet& sheet, const music::Chord& chord, double time) {
  json["label"] = sheet.label(chord, time);
  json["name"] = sheet.name(chord, time);
}

Json chord_json(const Sheet& sheet, const music::TimedChord& timed) {
  Json chord = stretch_json(timed.start, timed.end);
  add_names(chord, sheet, timed.chord, timed.start);
  chord["confidence"] = rounded(timed.confidence, 3);
  chord["triad_confidence"] = rounded(timed.triad_confidence, 3);
  Json& alternatives = chord["alternatives"] = Json::array();
  for (const auto& other : timed.alternatives) {
    Json& reading = alternatives.emplace_back();
    add_names(reading, sheet, other.chord, timed.start);
    reading["confidence"] = rounded(other.confidence, 3);
  }
  return chord;
}

/// A simplified chord keeps those that it stands for, so that saving loses nothing.
Json saved_chord_json(const Sheet& sheet, const music::TimedChord& timed) {
  Json chord = chord_json(sheet, timed);
  const music::Display& display = sheet.options.display;
  if (!display.simplify) return chord;
  const auto& heard = sheet.song.chords;
  const std::span parts(std::ranges::lower_bound(heard, timed.start, {}, &music::TimedChord::start),
                        std::ranges::upper_bound(heard, timed.end, {}, &music::TimedChord::end));
  for (const auto& part : music::sounding(parts, {.transpose = display.transpose})) {
    chord["unsimplified"].push_back(chord_json(sheet, part));
  }
  return chord;
}

Json bar_json(const Sheet& sheet, const music::Bar& bar) {
  const std::size_t index = &bar - sheet.bars.data();
  Json json = stretch_json(bar.start(), bar.end());
  json["number"] = sheet.bar_number(index);
  json["metre"] = music::time_signature(bar.metre, sheet.written_beats(index));
  for (const music::BarChord& placed : bar.chords) {
    Json& chord = json["chords"].emplace_back();
    chord["beat"] = placed.first_beat + 1;
    chord["beats"] = placed.beats;
    add_names(chord, sheet, sheet.chords[placed.index].chord, bar.middle());
  }
  return json;
}

/// Each chord of a line, with how many characters of `text` come before it.
Json sung_chords_json(const Sheet& sheet, const SungLine& line, std::string_view text) {
  Json chords = Json::array();
  int characters = 0;
  for (const Fragment& fragment : line.fragments) {
    if (fragment.chord) {
      Json& chord =
          chords.emplace_back(Json{{"time", rounded(fragment.time, 3)}, {"index", characters}});
      add_names(chord, sheet, sheet.chords[*fragment.chord].chord, fragment.time);
    }
    // Fragments have blanks of their own around a chord that falls between words.
    for (const char byte : fragment.text) {
      if (!text.starts_with(byte)) continue;
      text.remove_prefix(1);
      if ((byte & 0xC0) != 0x80) ++characters;
    }
  }
  return chords;
}

std::vector<Json> lyrics_json(const Sheet& sheet) {
  std::vector<Json> lines;
  for (const LyricLine& line : sheet.song.lyrics) {
    Json& json = lines.emplace_back(
        Json{{"start", or_null(line.start)}, {"end", or_null(line.end)}, {"text", line.text}});
    for (const TimedWord& word : line.words) {
      json["words"].push_back(
          {{"start", word.start}, {"end", or_null(word.end)}, {"text", word.text}});
    }
  }
  for (const SungSection& section : words_of(sheet)) {
    for (const auto& row : section.rows) {
      if (const auto* line = std::get_if<SungLine>(&row)) {
        lines[line->lyric]["chords"] =
            sung_chords_json(sheet, *line, sheet.song.lyrics[line->lyric].text);
      }
    }
  }
  return lines;
}

Json head_json(const Sheet& sheet) {
  const Song& song = sheet.song;
  Json keys = Json::array();
  for (const auto& timed : sheet.keys) {
    keys.emplace_back(stretch_json(timed.start, timed.end))["key"] = music::key_label(timed.key);
  }
  return {{"format_version", kJsonVersion},
          {"program_version", CHORDCL_VERSION},
          {"model_version", song.model_version},
          {"title", song.title},
          {"artist", song.artist},
          {"file", song.file},
          {"device", song.was_heard() ? Json(song.device) : Json()},
          {"options", options_json(sheet)},
          {"warnings", song.warnings},
          {"duration", rounded(song.end - song.start, 6)},
          {"tuning_hz", song.was_heard() ? Json(song.tuning_hz) : Json()},
          {"other_tuning_hz", or_null(song.other_tuning_hz)},
          {"key", key_json(sheet.key)},
          {"keys", keys},
          {"tempo", song.rhythm ? Json(song.rhythm->tempo) : Json()},
          {"metre", song.rhythm ? Json(metre_name(song.rhythm->metre)) : Json()}};
}

/// Adds a member to an open object, an item a line: as one tree, hours of items are large.
void append_array(std::string& text, const std::string& name, const auto& items, auto to_json) {
  text += ",\n  " + dump(name) + ": [";
  for (const auto& item : items) {
    text += (&item == items.data() ? "\n    " : ",\n    ") + dump(to_json(item));
  }
  text += items.empty() ? "]" : "\n  ]";
}

}  // namespace

std::string write_json(const Sheet& sheet) {
  const Song& song = sheet.song;
  const music::Rhythm none;
  const music::Rhythm& rhythm = song.rhythm ? *song.rhythm : none;
  std::string text = dump(head_json(sheet), 2);
  text.erase(text.rfind('\n'));
  append_array(text, "sections", song.sections, [](const music::Section& section) {
    return Json{{"start", section.start},
                {"end", section.end},
                {"label", section.label},
                {"name", section.name}};
  });
  append_array(text, "chords", sheet.chords,
               [&](const auto& timed) { return saved_chord_json(sheet, timed); });
  append_array(text, "pulses", rhythm.pulses, [](const music::Pulse& pulse) {
    return Json{{"start", pulse.start},
                {"end", pulse.end},
                {"tempo", pulse.tempo},
                {"metre", metre_name(pulse.metre)}};
  });
  append_array(text, "beats", rhythm.beats, [](const music::Beat& beat) {
    return Json{{"time", beat.time}, {"position", beat.position}};
  });
  append_array(text, "bars", std::span(sheet.bars).first(song.rhythm ? sheet.bars.size() : 0),
               [&](const music::Bar& bar) { return bar_json(sheet, bar); });
  append_array(text, "lyrics", lyrics_json(sheet), std::identity());
  return text + "\n}\n";
}

}  // namespace chordcl::formats
