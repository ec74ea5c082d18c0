#pragma once

#include <span>
#include <string>
#include <string_view>

#include "chordcl/sheet.hpp"

namespace chordcl::formats {

/// An index, and then each song on a page of its own. It holds no sound.
std::string write_html_book(std::span<const Sheet> sheets, std::string_view title);

}  // namespace chordcl::formats
