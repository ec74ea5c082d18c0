#include "chordcl/formats.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "chordcl/text.hpp"
#include "formats/html.hpp"
#include "formats/writers.hpp"

namespace chordcl {
namespace {

using namespace formats;

constexpr Needs kBars{.bars = true};

constexpr std::array kFormats{
    Format{"text", ".txt", write_chart, kBars, false, write_chart_book},
    Format{"list", ".list.txt", write_list},
    Format{"lab", ".lab", write_lab},
    Format{"json", ".json", write_json, kBars},
    Format{"csv", ".csv", write_csv},
    Format{"jams", ".jams", write_jams, kBars},
    Format{"beats", ".beats", write_beats, kBars},
    Format{"sections", ".sections", write_sections, kBars},
    Format{"key", ".key", write_key},
    Format{"audacity", ".audacity.txt", write_audacity},
    Format{"chordpro", ".chordpro", write_chordpro, kBars, false, write_chordpro_book},
    Format{"midi", ".midi", write_midi, kBars, true},
    Format{"musicxml", ".musicxml", write_musicxml, kBars},
    Format{"html",
           ".html",
           write_html,
           {.bars = true, .chroma = true, .audio = true},
           false,
           write_html_book},
};

constexpr Format kChromaCsv{"chroma", ".chroma.csv", write_chroma_csv, {.chroma = true}};
constexpr Format kChromaNpy{"chroma", ".chroma.npy", write_chroma_npy, {.chroma = true}, true};

constexpr std::array<std::pair<std::string_view, std::string_view>, 5> kOtherExtensions{{
    {".mid", "midi"},
    {".cho", "chordpro"},
    {".chopro", "chordpro"},
    {".xml", "musicxml"},
    {".htm", "html"},
}};

}  // namespace

std::span<const Format> all_formats() { return kFormats; }

const Format* format_named(std::string_view name) {
  const auto found = std::ranges::find(kFormats, name, &Format::name);
  return found == kFormats.end() ? nullptr : &*found;
}

const Format* format_of_path(const std::filesystem::path& path) {
  const std::string name = lower_case(path.filename().string());
  // Backwards, so that ".list.txt" is tried before ".txt".
  for (auto format = kFormats.rbegin(); format != kFormats.rend(); ++format) {
    if (name.ends_with(format->extension) || name.ends_with("." + std::string(format->name))) {
      return &*format;
    }
  }
  for (const auto& [extension, format] : kOtherExtensions) {
    if (name.ends_with(extension)) return format_named(format);
  }
  return nullptr;
}

const Format& chroma_format(const std::filesystem::path& path) {
  return lower_case(path.filename().string()).ends_with(".npy") ? kChromaNpy : kChromaCsv;
}

}  // namespace chordcl
