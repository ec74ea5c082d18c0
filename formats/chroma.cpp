#include <fmt/format.h>

#include <bit>

#include "formats/writers.hpp"

namespace chordcl::formats {

std::string write_chroma_csv(const Sheet& sheet) {
  const Song& song = sheet.song;
  std::string text = "time,C,C#,D,D#,E,F,F#,G,G#,A,A#,B\n";
  for (std::size_t frame = 0; frame < song.frames.chroma.size(); ++frame) {
    text +=
        fmt::format("{:.6f},{:.4f}\n", song.start + static_cast<double>(frame) * Frames::kPeriod,
                    fmt::join(song.frames.chroma[frame], ","));
  }
  return text;
}

std::string write_chroma_npy(const Sheet& sheet) {
  constexpr int kHeaderBytes = 118;  // With the 10 bytes before it, a multiple of 64.
  const auto& chroma = sheet.song.frames.chroma;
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
