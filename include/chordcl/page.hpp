#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "chordcl/sheet.hpp"

/// Parts of the play-along page, for a program that shows them with the page's styles and scripts.
namespace chordcl {

enum class Instrument : std::uint8_t { Guitar, Ukulele, Piano };

/// An HTML `article` with the title, the chart, the words and the diagrams, and with their times.
std::string song_markup(const Sheet& sheet, Instrument instrument);

/// The content of an HTML `figure`: the name, the diagram and the notes of a sounding chord.
std::string figure_markup(const music::Chord& chord, std::optional<music::Key> key,
                          const music::Display& display, Instrument instrument);

}  // namespace chordcl
