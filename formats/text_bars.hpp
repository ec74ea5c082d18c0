#pragma once

#include <span>
#include <string>

#include "chordcl/chart.hpp"
#include "formats/text_pen.hpp"

namespace chordcl::formats {

/// Lines of bars in plain text, each after its time and its first bar's number.
class TextBars {
 public:
  /// Both must outlive this.
  TextBars(const Sheet& sheet, Pen& pen);

  /// Bars are as wide as the widest, if four of those fit a line. Wider ones push their neighbours.
  void make_room_for(std::span<const ChartLine> lines);

  [[nodiscard]] std::string write(const ChartLine& line) const;

 private:
  [[nodiscard]] Cell cell_of(const ChartBar& written, int width) const;
  [[nodiscard]] Cell margin(const ChartBar& written) const;
  [[nodiscard]] std::string timed_chords(const ChartLine& line) const;

  const Sheet& sheet_;
  Pen& pen_;
  int clock_width_;
  int number_width_;
  int widest_;
};

}  // namespace chordcl::formats
