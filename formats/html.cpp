#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <map>

#include "chordcl/music/capo.hpp"
#include "chordcl/text.hpp"
#include "embedded/page_html.hpp"
#include "formats/json.hpp"
#include "formats/layout.hpp"
#include "formats/page_figures.hpp"
#include "formats/page_markup.hpp"
#include "formats/writers.hpp"

namespace chordcl::formats {
namespace {

std::string base64(std::string_view bytes) {
  constexpr std::string_view kDigits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text((bytes.size() + 2) / 3 * 4, '=');
  char* out = text.data();
  const auto byte = [&](std::size_t at) -> unsigned {
    return at < bytes.size() ? static_cast<std::uint8_t>(bytes[at]) : 0;
  };
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    const unsigned bits = byte(at) << 16 | byte(at + 1) << 8 | byte(at + 2);
    *out++ = kDigits[bits >> 18];
    *out++ = kDigits[bits >> 12 & 63];
    if (at + 1 < bytes.size()) *out++ = kDigits[bits >> 6 & 63];
    if (at + 2 < bytes.size()) *out++ = kDigits[bits & 63];
  }
  return text;
}

/// Twelve bytes a column, with frames averaged so that there are no more columns than pixels.
std::string chroma_picture(const std::vector<Chroma>& chroma) {
  const std::size_t columns = std::min<std::size_t>(chroma.size(), 2400);
  std::string bytes;
  for (std::size_t column = 0; column < columns; ++column) {
    const std::size_t first = column * chroma.size() / columns;
    const std::size_t last = (column + 1) * chroma.size() / columns;
    for (int pitch = 0; pitch < music::kPitchClasses; ++pitch) {
      double sum = 0;
      for (std::size_t frame = first; frame < last; ++frame) sum += chroma[frame].at(pitch);
      bytes += static_cast<char>(std::lround(255 * sum / static_cast<double>(last - first)));
    }
  }
  return bytes;
}

/// What lets the script write the chart anew without an engine: every name and diagram, from 0 to
/// 11 semitones up.
Json page_tables(const Sheet& sheet, const std::vector<PageSymbol>& symbols) {
  Json diagrams = Json::array();
  std::map<std::string, std::size_t> known;
  const auto spelled = [&](const music::Chord& chord, std::optional<music::Key> key) {
    const auto name = [&](music::Notation notation) {
      return name_markup(chord, key, {.notation = notation});
    };
    const auto diagram = [&](Instrument instrument) {
      const auto [entry, added] =
          known.try_emplace(diagram_markup(chord, key, instrument), known.size());
      if (added) diagrams.push_back(entry->first);
      return entry->second;
    };
    using enum music::Notation;
    using enum Instrument;
    return Json{
        {"key", key_text(key)},
        {"names",
         {{"letters", name(Letters)}, {"roman", name(Roman)}, {"nashville", name(Nashville)}}},
        {"diagrams",
         {{"guitar", diagram(Guitar)}, {"ukulele", diagram(Ukulele)}, {"piano", diagram(Piano)}}}};
  };
  Json spellings = Json::array();
  Json capos = Json::array();
  for (int shift = 0; shift < music::kPitchClasses; ++shift) {
    Json& row = spellings.emplace_back(Json::array());
    for (const auto& [chord, key] : symbols) {
      row.push_back(spelled(music::transposed(chord, shift), music::transposed(key, shift)));
    }
    capos.push_back(music::easiest_capo(music::sounding(sheet.chords, {.transpose = shift})));
  }
  const music::Display& display = sheet.options.display;
  return {{"transpose", display.transpose},
          {"capo", display.capo},
          {"simplify", display.simplify},
          {"notation", static_cast<int>(display.notation)},
          {"easiestCapo", capos},
          {"spellings", spellings},
          {"diagrams", diagrams},
          {"chroma", base64(chroma_picture(sheet.song.frames.chroma))}};
}

std::string sound_source(const Sound& sound) {
  if (sound.bytes.empty()) return "";
  // The type is the caller's, and stands in an attribute.
  const std::string type = sound.media_type.substr(0, sound.media_type.find_first_of("\";, "));
  return "<source src=\"data:" + xml_text(type) + ";base64," + base64(sound.bytes) + "\">";
}

}  // namespace

std::string write_html(const Sheet& sheet) {
  SheetOptions other = sheet.options;
  other.auto_capo = false;
  other.display.simplify = !other.display.simplify;
  std::vector<PageSymbol> symbols;
  const std::string song = playable_markup(sheet, Instrument::Guitar, symbols);
  const std::string other_song =
      playable_markup(arrange(sheet.song, other), Instrument::Guitar, symbols);
  // Users' text is only in the markup, and stays out of the script's tables.
  return filled(embedded::page_html(), {{"title", xml_text(sheet.song.title)},
                                        {"song", song},
                                        {"other-song", other_song},
                                        {"tables", dump(page_tables(sheet, symbols))},
                                        {"sound", sound_source(sheet.sound)}});
}

}  // namespace chordcl::formats
