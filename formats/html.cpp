#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <map>

#include "chordcl/music/capo.hpp"
#include "chordcl/music/fingering.hpp"
#include "chordcl/music/spelling.hpp"
#include "chordcl/text.hpp"
#include "embedded/diagrams_js.hpp"
#include "embedded/page_css.hpp"
#include "embedded/page_html.hpp"
#include "embedded/page_js.hpp"
#include "embedded/timeline_js.hpp"
#include "formats/json.hpp"
#include "formats/layout.hpp"
#include "formats/writers.hpp"

namespace chordcl::formats {
namespace {

std::string base64(std::string_view bytes) {
  constexpr std::string_view kDigits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text((bytes.size() + 2) / 3 * 4, '=');
  for (std::size_t digit = 0; 6 * digit < 8 * bytes.size(); ++digit) {
    const std::size_t at = 6 * digit / 8;
    const unsigned pair = static_cast<std::uint8_t>(bytes[at]) << 8 |
                          (at + 1 < bytes.size() ? static_cast<std::uint8_t>(bytes[at + 1]) : 0);
    text[digit] = kDigits[pair >> (10 - 6 * digit % 8) & 63];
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

/// What `make` gives for each transposition, from 0 to 11 semitones up.
template <typename Make>
Json for_each_shift(Make make) {
  Json shifts = Json::array();
  for (int shift = 0; shift < music::kPitchClasses; ++shift) shifts.push_back(make(shift));
  return shifts;
}

Json fingering_json(const music::Chord& chord, music::Fretted instrument) {
  const music::Fingering shape = music::fingering(chord, instrument);
  return {{"frets", shape.frets}, {"fingers", shape.fingers}, {"top", shape.diagram_fret()}};
}

Json symbol_json(const music::Chord& chord, std::optional<music::Key> key) {
  Json symbol{{"letters", music::chord_name(chord, key)},
              {"roman", music::chord_name(chord, key, music::Notation::Roman)},
              {"nashville", music::chord_name(chord, key, music::Notation::Nashville)}};
  if (chord.is_none()) return symbol;
  symbol["notes"] = music::note_names(chord, key);
  symbol["guitar"] = fingering_json(chord, music::Fretted::Guitar);
  symbol["ukulele"] = fingering_json(chord, music::Fretted::Ukulele);
  symbol["piano"] = music::piano_voicing(chord);
  return symbol;
}

/// Everything that the page's script shows, in every transposition. Times are the audio's, which
/// begins where the analysis does.
class PageData {
 public:
  explicit PageData(const Sheet& sheet) : sheet_(sheet) {}

  Json json() {
    const Song& song = sheet_.song;
    const music::Display& display = sheet_.options.display;
    Json lines = Json::array();
    for (const Line& line : lines_of(sheet_)) {
      Json bars = Json::array();
      for (const music::Bar& bar : line.bars) bars.push_back(bar_json(bar));
      lines.push_back({{"key", line.new_key ? key_names(line.new_key) : Json()}, {"bars", bars}});
    }
    return {{"offset", song.start},
            {"duration", song.end - song.start},
            {"facts", recording_facts(sheet_)},
            {"beatsPerBar", sheet_.song.rhythm ? beats_per_bar(sheet_.song.rhythm->metre) : 1},
            {"transpose", display.transpose},
            {"capo", display.capo},
            {"highestCapo", music::kHighestCapo},
            {"notation", static_cast<int>(display.notation)},
            {"key", sheet_.key ? key_names(sheet_.key) : Json()},
            {"easiestCapo", for_each_shift([&](int shift) {
               return music::easiest_capo(music::sounding(sheet_.chords, {.transpose = shift}));
             })},
            {"lines", lines},
            {"symbols", symbols_},
            {"chroma", base64(chroma_picture(song.frames.chroma))}};
  }

 private:
  static Json key_names(std::optional<music::Key> key) {
    return for_each_shift([&](int shift) {
      const music::Key moved = *music::transposed(key, shift);
      return Json{{"name", music::key_name(moved)},
                  {"tonic", music::chord_name(music::tonic_chord(moved), moved)}};
    });
  }

  Json bar_json(const music::Bar& bar) {
    const auto key = music::key_at(sheet_.keys, bar.middle());
    const auto time = [&](int beat) { return rounded(bar.times[beat] - sheet_.song.start, 3); };
    Json chords = Json::array();
    for (const auto& placed : bar.chords) {
      const music::TimedChord& timed = sheet_.chords[placed.index];
      Json& chord = chords.emplace_back(Json{{"symbol", symbol(timed.chord, key)}});
      for (int beat = 0; beat < placed.beats; ++beat) {
        chord["beats"].push_back({{"start", time(placed.first_beat + beat)}});
      }
      if (!is_doubtful(timed)) continue;
      chord["doubtful"] = true;
      if (!timed.alternatives.empty()) chord["or"] = symbol(timed.alternatives.front().chord, key);
    }
    return {{"start", time(0)}, {"end", time(bar.beats())}, {"chords", chords}};
  }

  /// The index in `symbols_` of a chord in a key.
  std::size_t symbol(const music::Chord& chord, std::optional<music::Key> key) {
    const auto [entry, added] = indices_.try_emplace(
        music::harte_label(chord) + (key ? music::key_label(*key) : ""), symbols_.size());
    if (added) {
      symbols_.push_back(for_each_shift([&](int shift) {
        return symbol_json(music::transposed(chord, shift), music::transposed(key, shift));
      }));
    }
    return entry->second;
  }

  const Sheet& sheet_;
  Json symbols_ = Json::array();
  std::map<std::string, std::size_t> indices_;
};

}  // namespace

std::string write_html(const Sheet& sheet) {
  const Song& song = sheet.song;
  // The title is the only text from outside, and it stays out of the script's data.
  return fmt::format(
      fmt::runtime(embedded::page_html()), fmt::arg("title", xml_text(song.title)),
      fmt::arg("style", embedded::page_css()), fmt::arg("data", dump(PageData(sheet).json())),
      fmt::arg("audio", base64(sheet.sound.bytes)), fmt::arg("diagrams", embedded::diagrams_js()),
      fmt::arg("timeline", embedded::timeline_js()), fmt::arg("page", embedded::page_js()));
}

}  // namespace chordcl::formats
