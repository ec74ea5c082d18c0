#include "chordcl/formats.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <utility>

#include "formats/writers.hpp"

namespace chordcl {
namespace {

using namespace formats;

constexpr Needs kBars{.bars = true};

constexpr std::array kFormats{
    Format{"text", ".txt", write_chart, kBars},
    Format{"list", ".list.txt", write_list},
    Format{"lab", ".lab", write_lab},
    Format{"json", ".json", write_json, kBars},
    Format{"csv", ".csv", write_csv},
    Format{"jams", ".jams", write_jams, kBars},
    Format{"audacity", ".audacity.txt", write_audacity},
    Format{"chordpro", ".chordpro", write_chordpro, kBars},
    Format{"midi", ".midi", write_midi, kBars, true},
    Format{"musicxml", ".musicxml", write_musicxml, kBars},
    Format{"html", ".html", write_html, {.bars = true, .chroma = true, .audio = true}},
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

std::string lower_case_name(const std::filesystem::path& path) {
  std::string name = path.filename().string();
  for (char& c : name) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return name;
}

}  // namespace

std::span<const Format> all_formats() { return kFormats; }

const Format* format_named(std::string_view name) {
  const auto* found = std::ranges::find(kFormats, name, &Format::name);
  return found == kFormats.end() ? nullptr : found;
}

const Format* format_of_path(const std::filesystem::path& path) {
  const std::string name = lower_case_name(path);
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
  return lower_case_name(path).ends_with(".npy") ? kChromaNpy : kChromaCsv;
}

}  // namespace chordcl
