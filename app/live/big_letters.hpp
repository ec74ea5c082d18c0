#pragma once

#include <string_view>

#include "live/canvas.hpp"

namespace chordcl::live {

/// Draws a chord's name as large as fits in `rows` rows from `top`, centred; as plain text if there
/// is too little room. The tail of a "j" or "g" may reach one row further.
void draw_big_letters(Canvas& canvas, int top, int rows, std::string_view name, Ink ink);

}  // namespace chordcl::live
