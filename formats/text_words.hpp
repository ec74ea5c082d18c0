#pragma once

#include <string>

#include "chordcl/chart.hpp"
#include "formats/text_pen.hpp"

namespace chordcl::formats {

/// A row of chords over a row of words, or several such pairs if the line is too wide.
std::string chords_over_words(const Sheet& sheet, const SungLine& line, Pen& pen);

}  // namespace chordcl::formats
