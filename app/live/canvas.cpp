#include "live/canvas.hpp"

#include <array>
#include <cstddef>

namespace chordcl::live {
namespace {

// In the order of `Ink`. The terminal's own palette suits both light and dark backgrounds.
constexpr std::array<std::string_view, 8> kInkCodes{
    "\x1b[0m",    "\x1b[0;2m",  "\x1b[0;1m",  "\x1b[0;36m",
    "\x1b[0;33m", "\x1b[0;35m", "\x1b[0;32m", "\x1b[0;1;7;31m",
};

bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }

}  // namespace

std::vector<std::string_view> characters(std::string_view text) {
  std::vector<std::string_view> result;
  while (!text.empty()) {
    std::size_t length = 1;
    while (length < text.size() && continues_character(text[length])) ++length;
    result.push_back(text.substr(0, length));
    text.remove_prefix(length);
  }
  return result;
}

int width_of(const Line& line) {
  std::size_t width = 0;
  for (const Text& text : line) width += characters(text.content).size();
  return static_cast<int>(width);
}

Canvas::Canvas(Size size) : size_(size), cells_(size.columns * size.rows, Text{" "}) {}

void Canvas::put(int column, int row, std::string_view text, Ink ink) {
  if (row < 0 || row >= size_.rows) return;
  for (const std::string_view character : characters(text)) {
    if (column >= 0 && column < size_.columns) {
      cells_[row * size_.columns + column] = {std::string(character), ink};
    }
    ++column;
  }
}

void Canvas::put(int column, int row, const Line& line) {
  for (const Text& text : line) {
    put(column, row, text.content, text.ink);
    column += width_of({text});
  }
}

void Canvas::centre(int row, const Line& line) {
  put((size_.columns - width_of(line)) / 2, row, line);
}

std::string Canvas::row(int row, bool colour) const {
  std::string result;
  Ink ink = Ink::Plain;
  const auto change_ink = [&](Ink next) {
    if (colour && next != ink) result += kInkCodes.at(static_cast<std::size_t>(next));
    ink = next;
  };
  for (int column = 0; column < size_.columns; ++column) {
    const Text& cell = cells_[row * size_.columns + column];
    change_ink(cell.ink);
    result += cell.content;
  }
  change_ink(Ink::Plain);
  return result;
}

}  // namespace chordcl::live
