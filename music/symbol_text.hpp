#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

#include "music/degrees.hpp"

// The small words of chord symbols and labels. Each `take` removes what it reads from the front of
// `text`, and removes nothing if it finds nothing.

namespace chordcl::music {

/// `text` with every typographer's sign as its ASCII spelling, and without blanks around it.
std::string plain_signs(std::string_view text);

/// The first of `words` that is there.
bool take(std::string_view& text, std::initializer_list<std::string_view> words);

/// Sharps and flats, in semitones.
int take_accidentals(std::string_view& text);

/// A capital letter and its accidentals, as a place on the line of fifths.
std::optional<int> take_note(std::string_view& text);

/// Accidentals and a number from 1 to 13. "69" is two numbers.
std::optional<Degree> take_degree(std::string_view& text);

/// The same, but throws `std::invalid_argument` if there is none.
Degree expect_degree(std::string_view& text);

}  // namespace chordcl::music
