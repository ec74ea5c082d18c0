#include <fmt/core.h>

#include "chordcl/text.hpp"
#include "formats/writers.hpp"

namespace chordcl::formats {

std::string write_list(const Sheet& sheet) {
  const int capo = sheet.options.display.capo;
  std::string text = capo == 0 ? "" : fmt::format("Capo {}\n", capo);
  const std::size_t width = clock_time(sheet.song.end, 1).size();
  for (const auto& timed : sheet.chords) {
    text += fmt::format("{:>{}}  {}\n", clock_time(timed.start, 1), width,
                        sheet.name(timed.chord, timed.start));
  }
  return text;
}

std::string write_lab(const Sheet& sheet) {
  std::string text;
  for (const auto& timed : sheet.chords) {
    text += fmt::format("{:.6f}\t{:.6f}\t{}\n", timed.start, timed.end,
                        sheet.label(timed.chord, timed.start));
  }
  return text;
}

std::string write_csv(const Sheet& sheet) {
  std::string text = "start,end,label,name,confidence\n";
  for (const auto& timed : sheet.chords) {
    const std::string label = sheet.label(timed.chord, timed.start);
    const char* quote = label.find(',') == std::string::npos ? "" : "\"";
    text +=
        fmt::format("{:.6f},{:.6f},{},{},{:.3f}\n", timed.start, timed.end, quote + label + quote,
                    sheet.name(timed.chord, timed.start), timed.confidence);
  }
  return text;
}

std::string write_audacity(const Sheet& sheet) {
  std::string text;
  for (const auto& timed : sheet.chords) {
    text += fmt::format("{:.6f}\t{:.6f}\t{}\n", timed.start, timed.end,
                        sheet.name(timed.chord, timed.start));
  }
  return text;
}

std::string write_beats(const Sheet& sheet) {
  std::string text;
  if (!sheet.song.rhythm) return text;
  for (const auto& [time, position] : sheet.song.rhythm->beats)
    text += fmt::format("{:.3f}\t{}\n", time, position);
  return text;
}

std::string write_sections(const Sheet& sheet) {
  std::string text;
  for (const music::Section& section : sheet.song.sections) {
    text += fmt::format("{:.3f}\t{:.3f}\t{}\n", section.start, section.end,
                        printable(section.label.empty() ? section.name : section.label));
  }
  return text;
}

std::string write_key(const Sheet& sheet) {
  return (sheet.key ? music::key_name(*sheet.key) : "X") + "\n";
}

}  // namespace chordcl::formats
