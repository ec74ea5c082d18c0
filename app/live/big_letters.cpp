#include "live/big_letters.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <vector>

namespace chordcl::live {
namespace {

/// Rows of pixels from the top, separated by spaces.
struct Glyph {
  std::string_view character;
  std::string_view pixels;

  [[nodiscard]] int width() const { return static_cast<int>(pixels.find(' ')); }
  [[nodiscard]] int rows() const { return (static_cast<int>(pixels.size()) + 1) / (width() + 1); }

  [[nodiscard]] bool is_set(int x, int y) const {
    return x >= 0 && x < width() && y >= 0 && y < rows() && pixels[y * (width() + 1) + x] == '#';
  }

  /// Whether a point of the enlarged glyph is inked. Pixels that touch only at a corner are joined
  /// by triangles, which turns steps into slopes.
  [[nodiscard]] bool covers(int x, int y, int scale) const {
    const int column = x / scale;
    const int row = y / scale;
    for (const int right : {-1, 1}) {
      for (const int down : {-1, 1}) {
        const int from_side = right < 0 ? x % scale : scale - 1 - x % scale;
        const int from_end = down < 0 ? y % scale : scale - 1 - y % scale;
        if (from_side + from_end < scale - 1 && is_set(column + right, row) &&
            is_set(column, row + down) && !is_set(column + right, row + down)) {
          return true;
        }
      }
    }
    return is_set(column, row);
  }
};

/// Rows above the baseline, and below.
constexpr int kGlyphAscent = 7;
constexpr int kGlyphDescent = 2;

constexpr std::array kGlyphs{
    Glyph{"A", ".###. #...# #...# ##### #...# #...# #...#"},
    Glyph{"B", "####. #...# #...# ####. #...# #...# ####."},
    Glyph{"C", ".###. #...# #.... #.... #.... #...# .###."},
    Glyph{"D", "####. #...# #...# #...# #...# #...# ####."},
    Glyph{"E", "##### #.... #.... ####. #.... #.... #####"},
    Glyph{"F", "##### #.... #.... ####. #.... #.... #...."},
    Glyph{"G", ".###. #...# #.... #.### #...# #...# .###."},
    Glyph{"I", "### .#. .#. .#. .#. .#. ###"},
    Glyph{"M", "#...# ##.## #.#.# #.#.# #...# #...# #...#"},
    Glyph{"V", "#...# #...# #...# #...# .#.#. .#.#. ..#.."},
    Glyph{"a", ".... .... ###. ...# .### #..# .###"},
    Glyph{"b", "#... #... ###. #..# #..# #..# ###."},
    Glyph{"d", "...# ...# .### #..# #..# #..# .###"},
    Glyph{"g", ".... .... .### #..# #..# #..# .### ...# ###."},
    Glyph{"i", "# . # # # # #"},
    Glyph{"j", ".# .. .# .# .# .# .# .# #."},
    Glyph{"m", "..... ..... ####. #.#.# #.#.# #.#.# #.#.#"},
    Glyph{"s", ".... .... .### #... .##. ...# ###."},
    Glyph{"u", ".... .... #..# #..# #..# #..# .###"},
    Glyph{"v", "..... ..... #...# #...# .#.#. .#.#. ..#.."},
    Glyph{"1", ".#. ##. .#. .#. .#. .#. ###"},
    Glyph{"2", ".##. #..# ...# ..#. .#.. #... ####"},
    Glyph{"3", "###. ...# ...# .##. ...# ...# ###."},
    Glyph{"4", "#..# #..# #..# #### ...# ...# ...#"},
    Glyph{"5", "#### #... ###. ...# ...# ...# ###."},
    Glyph{"6", ".##. #... #... ###. #..# #..# .##."},
    Glyph{"7", "#### ...# ...# ..#. ..#. .#.. .#.."},
    Glyph{"#", ".#.#. .#.#. ##### .#.#. ##### .#.#. .#.#."},
    Glyph{"/", "..# ..# .#. .#. .#. #.. #.."},
    Glyph{"+", "..... ..#.. ..#.. ##### ..#.. ..#.."},
    Glyph{"-", "..... ..... ..... #####"},
    Glyph{"°", ".##. #..# #..# .##."},
    Glyph{"ø", ".###. #..## #.#.# ##..# .###."},
    Glyph{"⁶", ".## #.. ### #.# ###"},
    Glyph{"⁷", "### ..# .#. .#. .#."},
};

/// A pixel is `scale` columns wide and as many half rows high, which is about square.
struct PlacedGlyph {
  const Glyph* glyph;
  int scale;
  int left;
  /// Half rows from the baseline up to the glyph's top.
  int height;
};

struct Lettering {
  std::vector<PlacedGlyph> glyphs;
  int width = 0;
};

/// How many characters are written large: a letter, a number or a numeral, and any sign before it.
std::size_t root_length(std::string_view name) {
  const std::size_t signs = std::min(name.find_first_not_of("b#"), name.size());
  return std::clamp(name.find_first_not_of("IViv", signs), signs + 1, name.size());
}

/// Empty if a character has no glyph.
Lettering set_letters(std::string_view name, int scale, int suffix_scale) {
  Lettering result;
  const std::size_t root = root_length(name);
  for (const std::string_view character : characters(name)) {
    const auto* glyph = std::ranges::find(kGlyphs, character, &Glyph::character);
    if (glyph == kGlyphs.end()) return {};
    const bool is_sign = character == "#" || character == "b";
    const int size = result.glyphs.size() < root && !is_sign ? scale : suffix_scale;
    // The root's own sharp or flat is raised, so that "Ab6" and "m7b5" read differently.
    const bool raised = is_sign && result.glyphs.size() <= root;
    if (!result.glyphs.empty()) result.width += size;
    result.glyphs.push_back({glyph, size, result.width, kGlyphAscent * (raised ? scale : size)});
    result.width += glyph->width() * size;
  }
  return result;
}

/// The largest that fits, with the suffix smaller than the root.
Lettering fit_letters(std::string_view name, int largest, int columns) {
  for (int scale = largest; scale > 0; --scale) {
    for (const int suffix_scale : {(2 * scale + 1) / 3, (scale + 1) / 2}) {
      Lettering lettering = set_letters(name, scale, suffix_scale);
      if (lettering.width <= columns) return lettering;
    }
  }
  return {};
}

}  // namespace

void draw_big_letters(Canvas& canvas, int top, int rows, std::string_view name, Ink ink) {
  const int columns = canvas.size().columns;
  // The suffix alone descends, by about one of the root's pixels.
  const int largest = 2 * rows / (kGlyphAscent + kGlyphDescent / 2);
  const Lettering lettering = fit_letters(name, largest, columns - 2);
  if (lettering.glyphs.empty()) {
    canvas.centre(top + rows / 2, {{std::string(name), ink}});
    return;
  }

  // For each cell, bit 0 is its upper half and bit 1 its lower half.
  std::vector<unsigned> halves(lettering.width * (rows + 1));
  const int tallest = std::ranges::max(lettering.glyphs, {}, &PlacedGlyph::height).height;
  const int baseline = rows + tallest / 2;
  for (const auto& [glyph, scale, left, height] : lettering.glyphs) {
    for (int y = 0; y < glyph->rows() * scale; ++y) {
      const int half_row = baseline - height + y;
      for (int x = 0; x < glyph->width() * scale && half_row / 2 <= rows; ++x) {
        if (!glyph->covers(x, y, scale)) continue;
        halves[half_row / 2 * lettering.width + left + x] |= 1U << half_row % 2;
      }
    }
  }
  constexpr std::array<std::string_view, 4> kHalves{" ", "▀", "▄", "█"};
  for (int cell = 0; cell < std::ssize(halves); ++cell) {
    if (halves[cell] == 0) continue;
    canvas.put((columns - lettering.width) / 2 + cell % lettering.width,
               top + cell / lettering.width, kHalves[halves[cell]], ink);
  }
}

}  // namespace chordcl::live
