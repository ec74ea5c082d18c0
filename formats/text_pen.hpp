#pragma once

#include <string>

#include "chordcl/formats.hpp"
#include "chordcl/text.hpp"

namespace chordcl::formats {

/// Text that knows how many columns it fills, whatever styles it has.
struct Cell {
  std::string text;
  int width = 0;

  void pad_to(int column) {
    for (; width < column; ++width) text += ' ';
  }

  Cell& operator+=(const Cell& more) {
    text += more.text;
    width += more.width;
    return *this;
  }
};

/// The styles of one chart in plain text.
class Pen {
 public:
  explicit Pen(const Terminal& terminal) : terminal_(terminal) {}

  /// Without a terminal, what a printer fits on A4 or Letter.
  [[nodiscard]] int columns() const { return terminal_.columns.value_or(100); }
  [[nodiscard]] std::string bold(const std::string& text) const { return styled("1", text); }
  [[nodiscard]] std::string dim(const std::string& text) const { return styled("2", text); }
  [[nodiscard]] Cell faint(const std::string& text) const {
    return {dim(text), display_width(text)};
  }

  /// The name of one of the sheet's chords, spelled for `time`, with its mark of doubt.
  Cell chord(const Sheet& sheet, std::size_t index, double time) {
    const music::TimedChord& timed = sheet.chords[index];
    const bool doubtful = timed.doubtful();
    has_doubted_ = has_doubted_ || doubtful;
    const std::string name = sheet.name(timed.chord, time) + (doubtful ? "?" : "");
    return {doubtful || timed.chord.is_none() ? dim(name) : bold(name), display_width(name)};
  }

  [[nodiscard]] bool has_doubted() const { return has_doubted_; }

 private:
  [[nodiscard]] std::string styled(const std::string& code, const std::string& text) const {
    return terminal_.styled ? "\x1b[" + code + "m" + text + "\x1b[0m" : text;
  }

  Terminal terminal_;
  bool has_doubted_ = false;
};

}  // namespace chordcl::formats
