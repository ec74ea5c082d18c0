#include <fmt/format.h>

#include <bit>

#include "app/formats/writers.hpp"

namespace chordcl::formats {

std::string write_chroma_csv(const Sheet& sheet) {
  const engine::Analysis& analysis = sheet.song.analysis;
  std::string text = "time,C,C#,D,D#,E,F,F#,G,G#,A,A#,B\n";
  for (std::size_t frame = 0; frame < analysis.chroma.size(); ++frame) {
    text += fmt::format("{:.6f},{:.4f}\n",
                        analysis.start + static_cast<double>(frame) * analysis.chroma_period,
                        fmt::join(analysis.chroma[frame], ","));
  }
  return text;
}

std::string write_chroma_npy(const Sheet& sheet) {
  constexpr int kHeaderBytes = 118;  // With the 10 bytes before it, a multiple of 64.
  const auto& chroma = sheet.song.analysis.chroma;
  const std::string header = fmt::format(
      "{{'descr': '{}f4', 'fortran_order': False, 'shape': ({}, {})}}",
      std::endian::native == std::endian::little ? '<' : '>', chroma.size(), music::kPitchClasses);
  std::string bytes = fmt::format("\x93NUMPY{:c}{:c}{:c}{:c}{:<{}}\n", 1, 0, kHeaderBytes, 0,
                                  header, kHeaderBytes - 1);
  for (const auto& frame : chroma) {
    bytes.append(reinterpret_cast<const char*>(frame.data()), sizeof frame);
  }
  return bytes;
}

}  // namespace chordcl::formats
