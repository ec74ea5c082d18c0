#pragma once

#include <optional>
#include <string>

#include "chordcl/music/key.hpp"

namespace chordcl::formats {

/// MusicXML's `<harmony>` element, with every degree of `chord`, which must not be "no chord".
std::string harmony_xml(const music::Chord& chord, std::optional<music::Key> key);

}  // namespace chordcl::formats
