#include <algorithm>
#include <utility>

#include "chordcl/describe.hpp"
#include "chordcl/errors.hpp"
#include "chordcl/formats.hpp"
#include "web/binding/requests.hpp"

namespace chordcl::web {
namespace {

Sheet sheet_in(const Json& values) {
  return arrange(song_in(values), {.display = display_in(values.at("settings"))});
}

const Format& format_in(const Request& request) {
  const Format* format = format_named(request["format"].get<std::string>());
  if (format == nullptr) throw UsageError("there is no such format");
  return *format;
}

}  // namespace

Song song_in(const Json& values) {
  // Most requests are about the song of the one before.
  static std::string text;
  static Song song;
  const auto& given = values.at("song").get_ref<const std::string&>();
  if (given != text || given.empty()) {
    song = parse_song(given);
    text = given;
  }
  return song;
}

Answer saved(Song song) {
  return {{{"song", format_named("json")->write(arrange(std::move(song)))}}};
}

music::Display display_in(const Json& settings) {
  using enum music::Notation;
  const std::string notation = settings.at("notation");
  return {
      .transpose = settings.at("transpose").get<int>() % music::kPitchClasses,
      .capo = std::clamp(settings.at("capo").get<int>(), 0, music::kHighestCapo),
      .simplify = settings.at("simplify"),
      .notation = notation == "roman" ? Roman : (notation == "nashville" ? Nashville : Letters)};
}

Instrument instrument_in(const Json& settings) {
  const std::string name = settings.at("instrument");
  if (name == "piano") return Instrument::Piano;
  return name == "ukulele" ? Instrument::Ukulele : Instrument::Guitar;
}

Answer read_song(const Request& request) {
  Song song = parse_song(request.bytes);
  if (song.title.empty()) song.title = title_from_name(request["name"].get<std::string>());
  const Json warnings = song.warnings;
  Answer answer = saved(std::move(song));
  answer.values["warnings"] = warnings;
  return answer;
}

Answer shown(Song given, const Json& settings) {
  const Sheet sheet = arrange(std::move(given), {.display = display_in(settings)});
  const Song& song = sheet.song;
  return {{{"markup", song_markup(sheet, instrument_in(settings))},
           {"summary",
            {{"title", song.title},
             {"artist", song.artist},
             {"key", sheet.key ? music::key_name(*sheet.key) : ""},
             {"tempo", song.rhythm ? song.rhythm->tempo : 0},
             {"seconds", song.end - song.start}}}}};
}

Answer show_song(const Request& request) {
  return shown(song_in(request.values), request["settings"]);
}

Answer find_capo(const Request& request) {
  const SheetOptions options{.display = display_in(request["settings"]), .auto_capo = true};
  return {{{"capo", arrange(song_in(request.values), options).options.display.capo}}};
}

Answer list_formats(const Request&) {
  Json formats = Json::array();
  for (const Format& format : all_formats()) {
    formats.push_back({{"name", format.name},
                       {"extension", format.extension},
                       {"needsSound", format.needs.audio},
                       {"hasBook", format.write_book != nullptr}});
  }
  return {{{"formats", formats}}};
}

Answer export_song(const Request& request) {
  Sheet sheet = sheet_in(request.values);
  sheet.sound = {request["mediaType"], std::string(request.bytes)};
  return {.bytes = format_in(request).write(sheet)};
}

Answer export_book(const Request& request) {
  const Format& format = format_in(request);
  if (format.write_book == nullptr) throw UsageError("this format has no books");
  std::vector<Sheet> sheets;
  for (const Json& values : request["songs"]) sheets.push_back(sheet_in(values));
  return {.bytes = format.write_book(sheets, request["title"].get<std::string>())};
}

}  // namespace chordcl::web
