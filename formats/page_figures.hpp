#pragma once

#include <optional>
#include <string>

#include "chordcl/page.hpp"

namespace chordcl::formats {

/// A sounding chord's name as HTML, with its quality in small type.
std::string name_markup(const music::Chord& chord, std::optional<music::Key> key,
                        const music::Display& display);

/// How to play a shape, as SVG, and its notes. Empty for "no chord".
std::string diagram_markup(const music::Chord& shape, std::optional<music::Key> key,
                           Instrument instrument);

}  // namespace chordcl::formats
