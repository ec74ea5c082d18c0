#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "chordcl/terminal.hpp"

namespace chordcl::live {

using terminal::Size;

/// What a piece of text means; the canvas chooses how it looks.
enum class Ink : std::uint8_t { Plain, Faint, Strong, Chord, Doubt, Note, Good, Alarm };

struct Text {
  std::string content;
  Ink ink = Ink::Plain;
};
using Line = std::vector<Text>;

/// The characters of valid UTF-8.
std::vector<std::string_view> characters(std::string_view text);
int width_of(const Line& line);

/// A grid of characters. What falls outside is cut off.
class Canvas {
 public:
  explicit Canvas(Size size);

  [[nodiscard]] Size size() const { return size_; }

  void put(int column, int row, std::string_view text, Ink ink);
  void put(int column, int row, const Line& line);
  void centre(int row, const Line& line);

  /// A whole row; with `colour`, it has a terminal's escape sequences.
  [[nodiscard]] std::string row(int row, bool colour) const;

 private:
  Size size_;
  std::vector<Text> cells_;
};

}  // namespace chordcl::live
