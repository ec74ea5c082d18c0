// The app speaks of chords and keys as the player sees them, and edits take the recording's pitch.

#include <algorithm>
#include <utility>

#include "chordcl/chart.hpp"
#include "chordcl/edits.hpp"
#include "chordcl/errors.hpp"
#include "chordcl/music/symbol.hpp"
#include "web/binding/requests.hpp"

namespace chordcl::web {
namespace {

Json key_choices(std::optional<music::Key> key) {
  Json names = Json::array();
  for (const music::Mode mode : {music::Mode::Major, music::Mode::Minor}) {
    for (int tonic = 0; tonic < music::kPitchClasses; ++tonic) {
      const bool is_own = key && key->tonic == tonic && key->mode == mode;
      names.push_back(music::key_name(is_own ? *key : music::Key{tonic, mode}));
    }
  }
  return names;
}

Json reading_choices(const Sheet& sheet, double time) {
  music::Display letters = sheet.options.display;
  letters.notation = music::Notation::Letters;
  Json readings = Json::array();
  for (const auto& [chord, confidence] : edit::readings_at(sheet, time)) {
    readings.push_back(
        {{"name", sheet.name(chord, time)},
         {"text", music::shown_name(chord, music::key_at(sheet.keys, time), letters)},
         {"confidence", confidence}});
  }
  return readings;
}

Lyrics tapped_lines(const Json& lines) {
  Lyrics lyrics;
  for (const Json& line : lines)
    lyrics.push_back({line.at("start").get<double>(), {}, line.at("text")});
  return tidied(std::move(lyrics));
}

Song edited(Song song, const Request& request) {
  using namespace edit;
  const std::string kind = request["kind"];
  const std::string text(request.bytes);
  const double time = request["time"];
  const Scope scope = request["everywhere"].get<bool>() ? Scope::AllRepeats : Scope::Here;
  const music::Display display = display_in(request["settings"]);

  if (kind == "chord") {
    const auto chord =
        music::transposed(music::parse_chord(text), display.capo - display.transpose);
    return set_chord(std::move(song), time, chord, scope);
  }
  if (kind == "key") {
    return set_key(std::move(song), *music::transposed(music::parse_key(text), -display.transpose));
  }
  if (kind == "earlier") return move_change(std::move(song), time, Direction::Earlier, scope);
  if (kind == "later") return move_change(std::move(song), time, Direction::Later, scope);
  if (kind == "halve") return halve_tempo(std::move(song), time);
  if (kind == "double") return double_tempo(std::move(song), time);
  if (kind == "metre") return set_metre(std::move(song), time, music::parse_metre(text));
  if (kind == "bar") return start_bar(std::move(song), time, Reach::Throughout);
  if (kind == "barOnwards") return start_bar(std::move(song), time, Reach::Onwards);
  if (kind == "split") return split_section(std::move(song), time, scope);
  if (kind == "join") return join_section(std::move(song), time, scope);
  if (kind == "rename") return rename_section(std::move(song), time, text, scope);
  if (kind == "words")
    return set_words(std::move(song), text.empty() ? Lyrics{} : parse_lyrics(text));
  if (kind == "taps") return set_words(std::move(song), tapped_lines(Json::parse(text)));
  if (kind != "title" && kind != "artist") throw UsageError("there is no such edit");
  (kind == "title" ? song.title : song.artist) = text;
  return song;
}

}  // namespace

Answer describe_place(const Request& request) {
  const Sheet sheet =
      arrange(song_in(request.values), {.display = display_in(request["settings"])});
  const double time = request["time"];
  Json words = Json::array();
  for (const LyricLine& line : sheet.song.lyrics) words.push_back(line.text);
  Json place{{"key", sheet.key ? music::key_name(*sheet.key) : ""},
             {"keys", key_choices(sheet.key)},
             {"words", words},
             {"readings", Json::array()}};
  if (sheet.bars.empty()) return {place};

  const auto [bar, beat] = edit::place_at(sheet.bars, time);
  place["readings"] = reading_choices(sheet, time);
  if (!sheet.song.rhythm) return {place};
  place["bar"] = bar + (sheet.is_pickup(0) ? 0 : 1);
  place["beat"] = beat + 1;
  place["metre"] = music::metre_name(sheet.bars[bar].metre);
  for (const ChartSection& section : chart_of(sheet, Folding::None)) {
    if (section.heading.first_bar <= bar) place["section"] = section.heading.name;
  }
  return {place};
}

Answer edit_song(const Request& request) {
  Song song = song_in(request.values);
  auto of_recording = std::exchange(song.warnings, {});
  song = edited(std::move(song), request);
  const Json of_edit = std::exchange(song.warnings, std::move(of_recording));
  // With its chart, which would otherwise wait for the JSON to be read again.
  Answer answer = shown(song, request["settings"]);
  answer.values.update(saved(std::move(song)).values);
  answer.values["warnings"] = of_edit;
  return answer;
}

}  // namespace chordcl::web
